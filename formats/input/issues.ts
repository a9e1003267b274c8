// Zod's issues about a file, in the words that the API uses about a request.
import { z } from 'zod';
import { describeIssue, describeValue, typeName, unknownField } from '../../schemas/validation/wording.ts';

type Issue = z.core.$ZodIssue;
type Path = readonly PropertyKey[];

export const PARSING: z.core.ParseContext<Issue> = {
  jitless: true,
  reportInput: true,
  // Only here is the schema at hand, and with it the field that was meant.
  error: (issue) =>
    issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject
      ? unknownField(issue.keys[0], Object.keys(issue.inst.shape))
      : undefined,
};

const nameOf = (path: Path): string =>
  path.map((step, at) => (typeof step === 'number' ? `[${step}]` : `${at ? '.' : ''}${String(step)}`)).join('');

const wrongType = (issue: Issue): string[] =>
  issue.code === 'invalid_type' && issue.path.length === 0 ? [typeName(issue.expected)] : [];

/** Where the issue is, and what to say of it. */
export function inWords(issue: Issue, base: Path): [Path, string] {
  const path = [...base, ...issue.path];
  const subject = path.length > 0 ? `\`${nameOf(path)}\`` : 'The file';
  const place = path.length > 0 ? `In ${subject}: ` : '';
  if (issue.code === 'unrecognized_keys') return [[...path, issue.keys[0]], place + issue.message];
  if (issue.code === 'custom') return [path, `${place}${issue.message}.`];
  if (issue.input === undefined) return [path, `${subject} is missing. Add it.`];
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [path, describeIssue(subject, issue)];
  // The author meant the branch that has the value's type.
  const firsts = issue.errors.map(([first]) => first);
  const meant = firsts.find((first) => wrongType(first).length === 0);
  if (meant) return inWords(meant, path);
  return [path, `${subject} must be ${firsts.flatMap(wrongType).join(' or ')}, not ${describeValue(issue.input)}.`];
}
