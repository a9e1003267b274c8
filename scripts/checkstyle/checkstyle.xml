<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="LineLength">
    <property name="max" value="120"/>
  </module>

  <module name="TreeWalker">
    <!-- Likely bugs -->
    <module name="CovariantEquals"/>
    <module name="DefaultComesLast"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="IllegalThrows"/>
    <module name="InnerAssignment"/>
    <module name="MissingOverride"/>
    <module name="ModifiedControlVariable"/>
    <module name="NoFinalizer"/>
    <module name="StringLiteralEquality"/>

    <!-- Dead or needless code -->
    <module name="AvoidStarImport"/>
    <module name="RedundantImport"/>
    <module name="RedundantModifier"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>

    <!-- Names -->
    <module name="ConstantName"/>
    <module name="LambdaParameterName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="OuterTypeFilename"/>
    <module name="PackageName"/>
    <module name="ParameterName"/>
    <module name="RecordComponentName"/>
    <module name="TypeName"/>

    <!-- Size -->
    <module name="CyclomaticComplexity"/>
    <module name="MethodLength"/>
    <module name="ParameterNumber"/>

    <!-- Layout -->
    <module name="ArrayTypeStyle"/>
    <module name="LeftCurly"/>
    <module name="ModifierOrder"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="NeedBraces"/>
    <module name="OneStatementPerLine"/>
    <module name="OneTopLevelClass"/>
    <module name="RightCurly"/>
    <module name="UpperEll"/>
    <module name="WhitespaceAfter"/>
    <module name="Indentation"/>
  </module>
</module>
