# Made from schemas/ and api/routes/ by `npm run openapi`. Do not edit.
openapi: 3.1.0
info:
  title: Berth
  version: 0.1.0
  description: |-
    Send a cluster and its observed traffic; get back a placement, a prediction and the reasons.

    Requests are strict: an unknown field is refused. Answers may gain fields and values, which clients must accept.
    Every error is a problem document. Any body may be sent with `Content-Encoding: gzip`.
  license:
    name: Apache-2.0
    identifier: Apache-2.0
servers:
  - url: /
components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
  responses:
    Unreadable:
      description: The body or a header cannot be read.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    Unauthenticated:
      description: A valid API key is needed.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    Forbidden:
      description: The key lacks the scope, or a request without a key came from another site.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    NotFound:
      description: Nothing of the caller's has this id.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    MethodNotAllowed:
      description: The path does not take this method.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    Conflict:
      description: The state of the resource forbids this, or the idempotency key is in use.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    TooLarge:
      description: The request is past a size limit.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    UnsupportedMediaType:
      description: The content type or encoding is not supported.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    Unprocessable:
      description: The request is invalid, or cannot be met. `errors` says where and why.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    TooManyRequests:
      description: Past the request rate, the queue depth or the bytes in hand. `Retry-After` says when to try again.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    Internal:
      description: A fault of Berth's.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    Unavailable:
      description: The database is full, busy or out of reach. Nothing was changed.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
  schemas:
    WebhookEvent:
      type: object
      properties:
        type:
          type: string
          enum:
            - run.succeeded
            - run.failed
            - run.cancelled
        timestamp:
          type: string
          format: date-time
        data:
          $ref: "#/components/schemas/RunItem"
      required:
        - type
        - timestamp
        - data
    RunItem:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        status:
          $ref: "#/components/schemas/RunStatus"
        scheduler:
          type: string
        engine:
          type: string
          description: The version of the engine that planned it.
        batch:
          type:
            - string
            - "null"
          description: The id of the batch that it is part of.
        inputs:
          type: object
          properties:
            cluster:
              type: string
            topology:
              type: string
            traffic:
              type: array
              items:
                type: string
          description: The stored inputs that the request named. The run keeps its own copy of each.
        progress:
          type: number
          description: From 0 to 1.
        startedAt:
          type:
            - string
            - "null"
          format: date-time
        finishedAt:
          type:
            - string
            - "null"
          format: date-time
        summary:
          anyOf:
            - $ref: "#/components/schemas/RunSummary"
            - type: "null"
        error:
          anyOf:
            - $ref: "#/components/schemas/Problem"
            - type: "null"
          description: Why it failed.
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - status
        - scheduler
        - engine
        - batch
        - inputs
        - progress
        - startedAt
        - finishedAt
        - summary
        - error
    RunStatus:
      type: string
      enum:
        - queued
        - running
        - succeeded
        - failed
        - cancelled
    RunSummary:
      type: object
      properties:
        tasks:
          type: integer
        workers:
          type: integer
        nodes:
          type: integer
        cost:
          type: number
        imbalance:
          type: number
        moves:
          type: integer
        warnings:
          type: integer
        verdict:
          type:
            - string
            - "null"
          enum:
            - apply
            - keep
            - null
      required:
        - tasks
        - workers
        - nodes
        - cost
        - imbalance
        - moves
        - warnings
        - verdict
      description: The plan's main figures, for lists.
    Problem:
      type: object
      properties:
        type:
          type: string
          description: "Stable: `urn:berth:problem:` and the kind of problem."
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        errors:
          type: array
          items:
            type: object
            properties:
              pointer:
                type: string
                description: A JSON pointer into the body. Empty for the request as a whole.
              detail:
                type: string
                description: What is wrong, and what would fix it.
            required:
              - pointer
              - detail
      required:
        - type
        - title
        - status
        - detail
        - errors
      description: An error, as RFC 9457 lays it out.
    JobWebhookEvent:
      type: object
      properties:
        type:
          type: string
          enum:
            - job.changed
            - job.advised
        timestamp:
          type: string
          format: date-time
        data:
          type: object
          properties:
            job:
              type: string
            sequence:
              type: integer
              description: Counts the job's events from 1.
            at:
              type: string
              format: date-time
            action:
              $ref: "#/components/schemas/JobAction"
            cause:
              $ref: "#/components/schemas/WaitCause"
            reason:
              type: string
            version:
              type: integer
              description: The version that it is about.
            run:
              type:
                - string
                - "null"
            moves:
              type: integer
            workersRestarted:
              type: integer
          required:
            - job
            - sequence
            - at
            - action
            - reason
            - version
            - run
      required:
        - type
        - timestamp
        - data
    JobAction:
      type: string
      enum:
        - place
        - repair
        - change
        - rollback
        - withdraw
        - adopt
        - applied
        - rejected
        - measured
        - advise
        - blocked
        - wait
      description: Berth makes a new version with `place`, `repair`, `change`, `rollback` and `withdraw`. The orchestrator
        makes one with `adopt`, by sending `current`, and with `rejected`. The others leave the assignment as it is.
    WaitCause:
      type: string
      enum:
        - no-traffic
        - pending
        - settling
        - trial
        - paused
        - cooldown
        - held
        - budget
        - shifting
        - confirming
        - no-gain
        - no-plan
        - steady
    Run:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        status:
          $ref: "#/components/schemas/RunStatus"
        scheduler:
          type: string
        engine:
          type: string
          description: The version of the engine that planned it.
        batch:
          type:
            - string
            - "null"
          description: The id of the batch that it is part of.
        inputs:
          type: object
          properties:
            cluster:
              type: string
            topology:
              type: string
            traffic:
              type: array
              items:
                type: string
          description: The stored inputs that the request named. The run keeps its own copy of each.
        progress:
          type: number
          description: From 0 to 1.
        startedAt:
          type:
            - string
            - "null"
          format: date-time
        finishedAt:
          type:
            - string
            - "null"
          format: date-time
        summary:
          anyOf:
            - $ref: "#/components/schemas/RunSummary"
            - type: "null"
        error:
          anyOf:
            - $ref: "#/components/schemas/Problem"
            - type: "null"
          description: Why it failed.
        plan:
          anyOf:
            - $ref: "#/components/schemas/Plan"
            - type: "null"
          description: Null until the run succeeds.
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - status
        - scheduler
        - engine
        - batch
        - inputs
        - progress
        - startedAt
        - finishedAt
        - summary
        - error
        - plan
    Plan:
      type: object
      properties:
        assignments:
          type: array
          items:
            type: object
            properties:
              node:
                type: string
              slot:
                type: integer
              task:
                type: string
            required:
              - node
              - slot
              - task
        workers:
          type: array
          items:
            type: object
            properties:
              node:
                type: string
              slot:
                type: integer
              tasks:
                type: integer
              load:
                type: number
              share:
                type: number
            required:
              - node
              - slot
              - tasks
              - load
              - share
          description: Empty ones too.
        metrics:
          $ref: "#/components/schemas/Metrics"
        prediction:
          $ref: "#/components/schemas/Prediction"
        reasons:
          $ref: "#/components/schemas/Reasons"
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Warning"
        unplaced:
          type: array
          items:
            type: object
            properties:
              task:
                type: string
              reason:
                type: string
            required:
              - task
              - reason
        estimatedFlows:
          type: array
          items:
            $ref: "#/components/schemas/Flow"
          description: "Without `traffic`: the flows estimated from the streams."
        currentMetrics:
          $ref: "#/components/schemas/Metrics"
        currentPrediction:
          $ref: "#/components/schemas/Prediction"
        verdict:
          $ref: "#/components/schemas/Verdict"
        moves:
          type: array
          items:
            $ref: "#/components/schemas/Move"
          description: "With `current`: the moves, in the order in which to make them."
        moveOrder:
          type: object
          properties:
            safe:
              type: boolean
            status:
              type: string
              enum:
                - safe
                - impossible
                - none-found
              description: "`impossible` is proved; after `none-found` a safe order may exist."
            detail:
              type: string
          required:
            - safe
            - status
            - detail
          description: Whether that order never overfills a node.
        gains:
          type: array
          items:
            $ref: "#/components/schemas/Gain"
        workerCounts:
          type: array
          items:
            $ref: "#/components/schemas/WorkerCount"
          description: "Under the goal `throughput`: each count that was tried."
      required:
        - assignments
        - workers
        - metrics
        - prediction
        - reasons
        - warnings
    Metrics:
      type: object
      properties:
        cost:
          type: number
        lowerBound:
          type: number
          description: No placement on these workers, within the limits that this one keeps, costs less.
        interWorkerRate:
          type: number
          description: Messages a second that leave their worker.
        interNodeRate:
          type: number
          description: Messages a second that leave their node.
        interRackRate:
          type: number
          description: Messages a second that leave their rack.
        imbalance:
          type: number
          description: The largest of the workers' load ÷ share, less 1.
        workers:
          type: integer
          description: Those that hold a task.
        nodes:
          type: integer
          description: Those that hold a task.
        moves:
          type: integer
          description: Tasks whose node or slot differs from `current`, forced or not.
        workersRestarted:
          type: integer
          description: Workers of `current` whose tasks change, forced or not.
        forcedMoves:
          type: integer
          description: "With `current`: how many of `moves` no budget counts."
        forcedRestarts:
          type: integer
          description: "With `current`: how many of `workersRestarted` no budget counts."
        monthlyPrice:
          type: number
          description: "With prices: 730 hours of each node that holds a task, and of the bytes between racks."
        nodesFreed:
          type: integer
          description: "Under `pack` or the goal `price`: how many fewer nodes it uses than `current`, or than the cluster has."
      required:
        - cost
        - lowerBound
        - interWorkerRate
        - interNodeRate
        - interRackRate
        - imbalance
        - workers
        - nodes
        - moves
        - workersRestarted
    Prediction:
      type: object
      properties:
        throughput:
          type:
            - number
            - "null"
          description: The highest source rate that the placement sustains, in messages a second.
        latencyMs:
          type:
            - number
            - "null"
          description: The mean time from source to sink at the observed rate.
        bottleneck:
          type:
            - object
            - "null"
          properties:
            kind:
              type: string
              enum:
                - task
                - node
                - link
              description: A task's thread, a node's cores or a node's link.
            id:
              type: string
              description: The task or node.
            utilisation:
              type: number
              description: At the observed rate; 1 when rates were estimated.
          required:
            - kind
            - id
            - utilisation
          description: What fills first as the rate grows.
        sourceRate:
          type:
            - number
            - "null"
          description: The observed rate, in messages a second.
        headroom:
          type:
            - number
            - "null"
          description: How many times the observed traffic the placement sustains.
        snapshot:
          type: integer
          description: "Which snapshot the figures are for: the one with the least headroom."
        utilisation:
          type: array
          items:
            type: object
            properties:
              node:
                type: string
              cpu:
                type:
                  - number
                  - "null"
                description: The share of its free cores in use. Above 1 it cannot keep up.
              link:
                type:
                  - number
                  - "null"
                description: The share of its link in use, in the busier direction.
              sentMbps:
                type:
                  - number
                  - "null"
              receivedMbps:
                type:
                  - number
                  - "null"
            required:
              - node
              - cpu
              - link
              - sentMbps
              - receivedMbps
          description: At the observed rate, for each node that holds a task.
        missing:
          type: array
          items:
            type: object
            properties:
              figure:
                type: string
                enum:
                  - throughput
                  - latencyMs
                  - cpu
                  - link
              reason:
                type: string
            required:
              - figure
              - reason
          description: Why a figure is null, and what would supply it.
        assumptions:
          type: array
          items:
            type: string
        calibrated:
          type: boolean
          description: Whether the per-hop costs were fitted to observations of this job.
        intervals:
          type: object
          properties:
            throughput:
              type:
                - object
                - "null"
              properties:
                low:
                  type: number
                high:
                  type: number
              required:
                - low
                - high
            latencyMs:
              type:
                - object
                - "null"
              properties:
                low:
                  type: number
                high:
                  type: number
              required:
                - low
                - high
          required:
            - throughput
            - latencyMs
          description: Meant to hold 9 measurements in 10. Null for a figure that no observation bears on.
        calibration:
          $ref: "#/components/schemas/Calibration"
      required:
        - throughput
        - latencyMs
        - bottleneck
        - sourceRate
        - headroom
        - snapshot
        - utilisation
        - missing
        - assumptions
        - calibrated
        - intervals
    Calibration:
      type: object
      properties:
        costs:
          $ref: "#/components/schemas/Costs"
        throughput:
          type: object
          properties:
            observations:
              type: integer
              description: How many observations bear on this figure.
            spread:
              type: number
              exclusiveMinimum: 0
              minimum: 1e-30
              maximum: 1000000000000000000
              description: The interval runs from the figure ÷ spread to the figure × spread.
            pastError:
              type:
                - object
                - "null"
              properties:
                observations:
                  type: integer
                median:
                  type: number
                  description: Of |predicted ÷ measured − 1|.
                worst:
                  type: number
              required:
                - observations
                - median
                - worst
              description: Of predictions made before anything was observed of their placement.
          required:
            - observations
            - spread
            - pastError
        latency:
          type: object
          properties:
            observations:
              type: integer
              description: How many observations bear on this figure.
            spread:
              type: number
              exclusiveMinimum: 0
              minimum: 1e-30
              maximum: 1000000000000000000
              description: The interval runs from the figure ÷ spread to the figure × spread.
            pastError:
              type:
                - object
                - "null"
              properties:
                observations:
                  type: integer
                median:
                  type: number
                  description: Of |predicted ÷ measured − 1|.
                worst:
                  type: number
              required:
                - observations
                - median
                - worst
              description: Of predictions made before anything was observed of their placement.
          required:
            - observations
            - spread
            - pastError
      required:
        - costs
        - throughput
        - latency
      description: Per-hop costs fitted to a job's observations.
    Costs:
      type: object
      properties:
        workScale:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: Multiplies the CPU that was observed or declared.
        workerHopCpuUs:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: CPU for a message that leaves its worker, both ends together.
        byteCpuNs:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The same for each of its bytes.
        nodeHopCpuUs:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Further CPU when it leaves its node too.
        workerCores:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: CPU that a worker spends on being connected to many others, whatever the rate.
        idleCores:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: CPU that a task spends polling on an idle node. It falls to 0 as the node fills.
        flushCores:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The same for a worker’s sending to others, in small batches while it has time.
        linkScale:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Bytes on a link for each byte of a message.
        handOffMs:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The delay of passing a message to any task.
        workerHopMs:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Further delay when it leaves its worker.
        nodeHopMs:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Further delay when it leaves its node.
        rackHopMs:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Further delay when it leaves its rack.
        turnMs:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: How long a thread that is handed a message waits for a core, on a half-busy node of one.
        variability:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: "Kingman's factor: 1 for random arrivals and service times."
      required:
        - workScale
        - workerHopCpuUs
        - byteCpuNs
        - nodeHopCpuUs
        - workerCores
        - idleCores
        - flushCores
        - linkScale
        - handOffMs
        - workerHopMs
        - nodeHopMs
        - rackHopMs
        - turnMs
        - variability
    Reasons:
      type: object
      properties:
        summary:
          type: string
        placementMatters:
          type: boolean
          description: False when it is proved that no placement saves a tenth of `randomCost`.
        randomCost:
          type: number
          description: The mean cost of sending each message to a worker chosen at random.
        cutFlows:
          type: array
          items:
            $ref: "#/components/schemas/CutFlow"
          description: The dearest flows that still leave a worker, dearest first.
      required:
        - summary
        - placementMatters
        - randomCost
        - cutFlows
    CutFlow:
      type: object
      properties:
        from:
          type: string
          description: A task or a whole component.
        to:
          type: string
        cost:
          type: number
          description: Its part of the plan's cost.
        cutShare:
          type: number
          description: The share of its messages that leave their worker.
        cause:
          type: string
          enum:
            - rule
            - budget
            - resource
            - too-wide
            - balance
            - trade-off
            - scheduler
          description: What keeps its ends apart.
        detail:
          type: string
        constraint:
          type: integer
          description: "Under `rule`: its position in `constraints`."
      required:
        - from
        - to
        - cost
        - cutShare
        - cause
        - detail
    Warning:
      type: object
      properties:
        code:
          type: string
        detail:
          type: string
        subjects:
          type: array
          items:
            type: string
        pointer:
          type: string
          description: "For `soft-rule`: the constraint that is broken."
      required:
        - code
        - detail
        - subjects
    Flow:
      type: object
      properties:
        from:
          type: string
          minLength: 1
          maxLength: 264
          description: A task or a whole component.
        to:
          type: string
          minLength: 1
          maxLength: 264
          description: A task or a whole component.
        rate:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Messages a second, in all.
        bytes:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The mean size of a message.
        fromShares:
          type: array
          items:
            type: number
            minimum: 0
            maximum: 1000000000000000000
          maxItems: 200000
          description: A weight for each sending task. Equal by default.
        toShares:
          type: array
          items:
            type: number
            minimum: 0
            maximum: 1000000000000000000
          maxItems: 200000
          description: A weight for each receiving task. Equal by default.
        routing:
          type: string
          enum:
            - fixed
            - local
            - sticky
          description: "Whether placement changes who talks to whom. Default `fixed`: it does not."
        within:
          anyOf:
            - type: string
              enum:
                - worker
                - node
                - rack
            - type: array
              items:
                type: string
                enum:
                  - worker
                  - node
                  - rack
              minItems: 1
              maxItems: 3
          description: The block that a `sticky` sender keeps to, or several to try in turn, smallest first. Default `worker`.
      required:
        - from
        - to
        - rate
      additionalProperties: false
    Verdict:
      type: object
      properties:
        action:
          type: string
          enum:
            - apply
            - keep
        reason:
          type: string
      required:
        - action
        - reason
    Move:
      type: object
      properties:
        task:
          type: string
        from:
          type:
            - object
            - "null"
          properties:
            node:
              type: string
            slot:
              type: integer
          required:
            - node
            - slot
        to:
          type: object
          properties:
            node:
              type: string
            slot:
              type: integer
          required:
            - node
            - slot
        forced:
          type: boolean
      required:
        - task
        - from
        - to
        - forced
    Gain:
      type: object
      properties:
        budget:
          type: integer
        moves:
          type: integer
        workersRestarted:
          type: integer
        cost:
          type: number
        imbalance:
          type: number
        nodes:
          type: integer
        gain:
          type: number
        throughput:
          type:
            - number
            - "null"
          description: Predicted, in messages a second.
        monthlyPrice:
          type: number
          description: On a cluster with prices.
        action:
          type: string
          enum:
            - apply
            - keep
          description: The verdict on this plan.
      required:
        - budget
        - moves
        - workersRestarted
        - cost
        - imbalance
        - nodes
        - gain
      description: What a move budget buys. `gain` is the share of the current traffic cost saved, whatever the goal, and 0
        where either placement lacks tasks.
    WorkerCount:
      type: object
      properties:
        workers:
          type: integer
        nodes:
          type: integer
        throughput:
          type:
            - number
            - "null"
          description: Null when the job has no source rate.
        headroom:
          type:
            - number
            - "null"
          description: Null when the rates were estimated.
      required:
        - workers
        - nodes
        - throughput
        - headroom
      description: The prediction for the best placement found on so many workers.
    RunRequest:
      type: object
      properties:
        cluster:
          anyOf:
            - $ref: "#/components/schemas/Cluster"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored cluster.
        topology:
          anyOf:
            - $ref: "#/components/schemas/Topology"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored topology.
        traffic:
          anyOf:
            - $ref: "#/components/schemas/Snapshot"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored snapshot.
            - type: array
              items:
                anyOf:
                  - $ref: "#/components/schemas/Snapshot"
                  - type: string
                    minLength: 1
                    maxLength: 256
                    description: The id of a stored snapshot.
              minItems: 1
              maxItems: 24
          description: With a list of snapshots, limits hold on each and cost is their mean.
        constraints:
          type: array
          items:
            $ref: "#/components/schemas/Constraint"
          maxItems: 10000
        current:
          type: array
          items:
            $ref: "#/components/schemas/Assignment"
          maxItems: 200000
          description: Where tasks run now. It may be partial, and may name what is gone.
        scheduler:
          $ref: "#/components/schemas/SchedulerId"
        options:
          $ref: "#/components/schemas/Options"
        calibration:
          type: object
          properties:
            costs:
              $ref: "#/components/schemas/Costs"
            throughput:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
            latency:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
          required:
            - costs
            - throughput
            - latency
          description: Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that
            steered it.
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people. It need not be unique.
        job:
          type: string
          minLength: 1
          maxLength: 256
          description: A stable name that groups everything about one job.
      required:
        - cluster
      additionalProperties: false
    Cluster:
      type: object
      properties:
        nodes:
          type: array
          items:
            $ref: "#/components/schemas/Node"
          minItems: 1
          maxItems: 10000
        distances:
          type: object
          properties:
            sameNode:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: Between workers of one node. Default 1.
            sameRack:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: Between nodes of one rack. Default 3.
            otherRack:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: Between racks. Default 6.
          additionalProperties: false
          description: The cost of one message. The three never decrease.
        pricePerGb:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The price of 10⁹ bytes between racks.
      required:
        - nodes
      additionalProperties: false
    Node:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 256
        rack:
          type: string
          minLength: 1
          maxLength: 256
          description: Its rack or zone. Nodes without one share a rack.
        slots:
          type: integer
          minimum: 0
          maximum: 1024
          description: Worker slots, numbered from 0. Default 1.
        cores:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: May be fractional. Give it for all nodes or none.
        memoryMb:
          type: number
          minimum: 0
          maximum: 1000000000000000000
        ghz:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
        networkMbps:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The speed of its link, in each direction.
        pricePerHour:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: In any one currency. Give it for all nodes or none.
        labels:
          type: object
          additionalProperties:
            type: string
            maxLength: 256
          description: Matched by `require` and `avoid` constraints.
        resources:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1000000000000000000
          description: Named capacities, such as `gpu`. A node has none of a resource that it does not list.
        busy:
          type: object
          properties:
            slots:
              type: array
              items:
                type: integer
                minimum: 0
              maxItems: 1024
              description: The numbers of the slots that are taken.
            cores:
              type: number
              minimum: 0
              maximum: 1000000000000000000
            memoryMb:
              type: number
              minimum: 0
              maximum: 1000000000000000000
            resources:
              type: object
              additionalProperties:
                type: number
                minimum: 0
                maximum: 1000000000000000000
              description: Named resources that are taken.
            observedCores:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: The CPU that others are seen to use, within their `cores` or beyond. It counts towards overload and the
                prediction, and is never a hard limit.
            sentMbps:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: What others send over the link. Like `observedCores`, never a hard limit.
            receivedMbps:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: What others receive over the link.
          additionalProperties: false
          description: What other jobs hold. Limits and shares use what is left.
      required:
        - id
      additionalProperties: false
    Topology:
      type: object
      properties:
        workers:
          type: integer
          minimum: 1
          description: "The most workers that the job may use. Default: every free slot."
        workerMemoryMb:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The most memory that the tasks of one worker may reserve.
        components:
          type: array
          items:
            $ref: "#/components/schemas/Component"
          maxItems: 200000
        streams:
          type: array
          items:
            $ref: "#/components/schemas/Stream"
          maxItems: 1000000
      required:
        - components
      additionalProperties: false
    Component:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 256
        parallelism:
          type: integer
          minimum: 0
          maximum: 200000
          description: "How many tasks it has. Default: the length of `tasks`, or 1."
        tasks:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
          maxItems: 200000
          description: The ids of its tasks. Default `component:0`, `component:1` and so on.
        cpu:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Cores reserved by each task.
        memoryMb:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Memory reserved by each task.
        resources:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1000000000000000000
          description: Named resources reserved by each task.
        serviceMs:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The time that a task spends on one message. Used by the prediction.
        moveCost:
          type: number
          minimum: 1
          maximum: 1000000000
          description: How much of `maxMoves` a move of one of its tasks spends. Default 1.
      required:
        - id
      additionalProperties: false
    Stream:
      type: object
      properties:
        from:
          type: string
          minLength: 1
          maxLength: 256
        to:
          type: string
          minLength: 1
          maxLength: 256
        grouping:
          type: string
          enum:
            - shuffle
            - localOrShuffle
            - fields
            - partialKey
            - all
            - global
            - direct
            - none
            - custom
            - forward
          description: Default `shuffle`.
        bytes:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The mean size of a message, for when rates are estimated from the streams.
      required:
        - from
        - to
      additionalProperties: false
    Snapshot:
      type: object
      properties:
        flows:
          type: array
          items:
            $ref: "#/components/schemas/Flow"
          maxItems: 1000000
        matrix:
          type: object
          properties:
            tasks:
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 264
              maxItems: 200000
            rates:
              type: array
              items:
                type: array
                items:
                  type: number
                  minimum: 0
                  maximum: 1000000000000000000
              description: A row for each sender and a column for each receiver, in the order of `tasks`.
            bytes:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: The mean size of a message.
          required:
            - tasks
            - rates
          additionalProperties: false
          description: Traffic between tasks in dense form.
        cpu:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1000000000000000000
          description: Observed cores per task, by task or component. A task's own entry wins.
        sourceRate:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: "Messages a second that entered the job while this was observed. Default: what its sources send."
        localAcker:
          type: string
          minLength: 1
          maxLength: 256
          description: The component that confirms messages to their source, if each source uses the tasks of it in its own
            worker. The prediction then has every ack follow its message's source.
      additionalProperties: false
    Constraint:
      oneOf:
        - $ref: "#/components/schemas/PinConstraint"
        - $ref: "#/components/schemas/RequireConstraint"
        - $ref: "#/components/schemas/AvoidConstraint"
        - $ref: "#/components/schemas/TogetherConstraint"
        - $ref: "#/components/schemas/ApartConstraint"
        - $ref: "#/components/schemas/SpreadConstraint"
        - $ref: "#/components/schemas/MaxTasksConstraint"
        - $ref: "#/components/schemas/MinHeapConstraint"
        - $ref: "#/components/schemas/DrainConstraint"
        - $ref: "#/components/schemas/MaxLinkConstraint"
        - $ref: "#/components/schemas/FailoverConstraint"
      discriminator:
        propertyName: type
        mapping:
          pin: "#/components/schemas/PinConstraint"
          require: "#/components/schemas/RequireConstraint"
          avoid: "#/components/schemas/AvoidConstraint"
          together: "#/components/schemas/TogetherConstraint"
          apart: "#/components/schemas/ApartConstraint"
          spread: "#/components/schemas/SpreadConstraint"
          maxTasks: "#/components/schemas/MaxTasksConstraint"
          minHeap: "#/components/schemas/MinHeapConstraint"
          drain: "#/components/schemas/DrainConstraint"
          maxLink: "#/components/schemas/MaxLinkConstraint"
          failover: "#/components/schemas/FailoverConstraint"
    PinConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - pin
        task:
          type: string
          minLength: 1
          maxLength: 264
        component:
          type: string
          minLength: 1
          maxLength: 256
        node:
          type: string
          minLength: 1
          maxLength: 256
        slot:
          type: integer
          minimum: 0
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
        - node
      additionalProperties: false
      description: The task, or every task of the component, runs on this node, and in this slot if one is given.
    RequireConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - require
        task:
          type: string
          minLength: 1
          maxLength: 264
        component:
          type: string
          minLength: 1
          maxLength: 256
        labels:
          type: object
          additionalProperties:
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
          description: A node matches when each label has the value, or one of the values.
        nodes:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
          maxItems: 10000
          description: A node matches when it is listed, and has the `labels` if any are given.
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
      additionalProperties: false
      description: The task or component (by default every task) runs only on nodes that match.
    AvoidConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - avoid
        task:
          type: string
          minLength: 1
          maxLength: 264
        component:
          type: string
          minLength: 1
          maxLength: 256
        labels:
          type: object
          additionalProperties:
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
          description: A node matches when each label has the value, or one of the values.
        nodes:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
          maxItems: 10000
          description: A node matches when it is listed, and has the `labels` if any are given.
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
      additionalProperties: false
      description: The task or component (by default every task) runs on no node that matches.
    TogetherConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - together
        components:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
          minItems: 1
          maxItems: 200000
        within:
          type: string
          enum:
            - worker
            - node
            - rack
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
        - components
      additionalProperties: false
      description: All tasks of these components share one worker, node (the default) or rack.
    ApartConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - apart
        components:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
          minItems: 2
          maxItems: 200000
        over:
          type: string
          enum:
            - worker
            - node
            - rack
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
        - components
      additionalProperties: false
      description: No worker, node (the default) or rack holds tasks of two of these components.
    SpreadConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - spread
        component:
          type: string
          minLength: 1
          maxLength: 256
        over:
          type: string
          enum:
            - worker
            - node
            - rack
        max:
          type: integer
          minimum: 1
          description: The most of its tasks in one block.
        atLeast:
          type: integer
          minimum: 1
          description: The fewest blocks that hold one of its tasks.
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
        - component
      additionalProperties: false
      description: Spreads a component over workers, nodes (the default) or racks. Without `max` and `atLeast`, no block holds
        more than its tasks ÷ the blocks that it could use, rounded up.
    MaxTasksConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - maxTasks
        perWorker:
          type: integer
          minimum: 1
        component:
          type: string
          minLength: 1
          maxLength: 256
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
        - perWorker
      additionalProperties: false
      description: No worker holds more tasks than this, counting only those of the component if one is given.
    MinHeapConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - minHeap
        workerMb:
          type: integer
          minimum: 1
          maximum: 1000000000
          description: The least heap of a worker that holds any task.
        taskMb:
          type: integer
          minimum: 1
          maximum: 1000000000
          description: What each task adds to its worker's heap. Default 128, as in Storm.
        componentMb:
          type: object
          additionalProperties:
            type: integer
            minimum: 1
            maximum: 1000000000
          description: The same for the tasks of these components, in place of `taskMb`.
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
        - workerMb
      additionalProperties: false
      description: Where a worker's heap is the sum of its tasks' heaps, no worker gets less than this.
    DrainConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - drain
        node:
          type: string
          minLength: 1
          maxLength: 256
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
        - node
      additionalProperties: false
      description: No task runs on this node.
    MaxLinkConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - maxLink
        node:
          type: string
          minLength: 1
          maxLength: 256
        mbps:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
        utilisation:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: A fraction of `networkMbps`, in place of `mbps`.
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
      additionalProperties: false
      description: Caps what the node (by default every node) sends, and what it receives. Every flow needs `bytes`.
    FailoverConstraint:
      type: object
      properties:
        type:
          type: string
          enum:
            - failover
        soft:
          type: boolean
          description: A soft rule may be broken, with a warning.
      required:
        - type
      additionalProperties: false
      description: Whichever one node is lost, its tasks fit in the room left on the others.
    Assignment:
      type: object
      properties:
        task:
          type: string
          minLength: 1
          maxLength: 264
        node:
          type: string
          minLength: 1
          maxLength: 256
        slot:
          type: integer
          minimum: 0
      required:
        - task
        - node
        - slot
      additionalProperties: false
    SchedulerId:
      type: string
      enum:
        - auto
        - even
        - workload
        - a3
        - bss
        - aniello-offline
        - aniello-online
        - t-storm
        - r-storm
        - d-storm
        - top-storm
    Options:
      type: object
      properties:
        goal:
          type: string
          enum:
            - traffic
            - throughput
            - price
          description: "What the plan is for: the least cost of `traffic` (the default), the highest predicted `throughput`, or
            the least monthly `price`. For the last two, Berth chooses how many workers to use, and balance is limited
            only if `imbalance` is given."
        imbalance:
          type:
            - number
            - "null"
          minimum: 0
          maximum: 1000000000000000000
          description: How far above its share a worker may be loaded. Default 0.1 under the goal `traffic`, and otherwise none;
            null turns the limit off.
        seed:
          type: integer
          description: Default 1. The same request and seed give the same plan.
        effort:
          type: string
          enum:
            - fast
            - default
            - thorough
        placement:
          type: string
          enum:
            - spread
            - pack
          description: Use as many nodes as possible (the default), or as few. Under the goals `throughput` and `price`, `spread`
            leaves the number to the goal, and `pack` outranks the goal.
        objective:
          type: string
          enum:
            - messages
            - bytes
          description: What cost counts. Default `messages`.
        maxUtilisation:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The share of a node's free cores, and of its link, that observed use should stay under. Default 0.8.
        maxSkew:
          type: number
          minimum: 1
          description: The most that a receiver of a `sticky` flow should get, over its share. Default 2.
        spill:
          type: boolean
          description: Whether `local` senders turn to farther receivers when the near ones have their share. Default true. When
            false, the prediction reads those flows as `sticky`. The placement and its cost stay the same.
        partial:
          type: boolean
          description: Place what fits and list the rest in `unplaced`, in place of a refusal.
        maxMoves:
          type: integer
          minimum: 0
          maximum: 1000000000
          description: The most tasks that may leave their place in `current`. Forced moves are free; any other spends its
            `moveCost`.
        maxRestarts:
          type: integer
          minimum: 0
          maximum: 1000000000
          description: The most workers of `current` whose tasks may change. Forced restarts are free.
        slack:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The change in overload or balance that the verdict takes for noise. Default 0.1.
        minGain:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The share by which a plan must improve the goal's measure (cost, throughput or price) for the verdict
            `apply`. Default 0.05.
        budgets:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 1000000000
          minItems: 1
          maxItems: 8
          description: Move budgets at which to report the gain, in `gains`.
        parameters:
          $ref: "#/components/schemas/SchedulerParameters"
      additionalProperties: false
    SchedulerParameters:
      type: object
      properties:
        mode:
          type: string
          enum:
            - offline
            - online
          description: "`a3`: group by the streams, or by the traffic. Default `online` when the request has traffic."
        speedWeight:
          type: number
          minimum: 0
          maximum: 1
          description: "`a3`, `top-storm`: the weight of speed in a node's power. Memory has the rest."
        maxLoadRatio:
          type: number
          minimum: 1
          maximum: 1000000
          description: "`workload`, `bss`: the heaviest part over the mean; default 1 + `imbalance`. `aniello-online`: the same
            for workers (gamma); by default no limit."
        workerSlack:
          type: number
          minimum: 0
          maximum: 1
          description: "`aniello-offline`, `aniello-online`: the cap on tasks in a worker, from an even split at 0 to as many as
            leave one for every other worker at 1 (alpha)."
        nodeSpread:
          type: number
          minimum: 0
          maximum: 1
          description: "`aniello-offline`, `aniello-online`: the nodes used, from the fewest at 0 to the most at 1 (beta)."
        nodeSlack:
          type: number
          minimum: 0
          maximum: 1
          description: "`aniello-online`: the cap on workers on a node, scaled as `workerSlack` is (delta)."
        emptyAfter:
          type: number
          minimum: 0
          maximum: 1
          description: "`aniello-offline`: the fraction of the components after which empty workers come first (epsilon)."
        consolidation:
          type: number
          minimum: 1
          maximum: 1000000
          description: "`t-storm`: how many times its even share of the tasks a node may hold (gamma)."
        cpuWeight:
          type: number
          minimum: 0
          maximum: 1000000
          description: "`r-storm`: the weight of CPU in a node's distance from a task."
        memoryWeight:
          type: number
          minimum: 0
          maximum: 1000000
          description: "`r-storm`: the weight of memory in that distance."
        networkWeight:
          type: number
          minimum: 0
          maximum: 1000000
          description: "`r-storm`: the weight of the network in that distance."
        resourceWeight:
          type: number
          minimum: 0
          maximum: 1000000
          description: "`d-storm`: the weight of a task's demand in its priority."
        trafficWeight:
          type: number
          minimum: 0
          maximum: 1000000
          description: "`d-storm`: the weight of a task's traffic to the open node in its priority."
      additionalProperties: false
      description: Settings of a published scheduler. One that the chosen scheduler lacks is refused.
    StoredObservation:
      type: object
      properties:
        id:
          type: string
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        run:
          type: string
        throughput:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The source rate that was measured, in messages a second.
        saturated:
          type: boolean
          description: True when the job could go no faster. Default false.
        latencyMs:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The mean at that rate. A saturated job’s is kept but not fitted.
        cores:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The CPU that the whole job used at that rate.
        ran:
          type: string
          enum:
            - plan
            - current
            - assignments
          description: The placement that it was scored against.
        predicted:
          $ref: "#/components/schemas/Forecast"
        calibration:
          anyOf:
            - $ref: "#/components/schemas/Calibration"
            - type: "null"
          description: The job's, once this was learned from.
      required:
        - id
        - job
        - createdAt
        - createdBy
        - run
        - throughput
        - predicted
        - calibration
    Forecast:
      type: object
      properties:
        throughput:
          type:
            - number
            - "null"
        latencyMs:
          type:
            - number
            - "null"
          description: At the measured rate.
      required:
        - throughput
        - latencyMs
      description: What was predicted before anything was observed of this placement.
    Observation:
      type: object
      properties:
        throughput:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The source rate that was measured, in messages a second.
        saturated:
          type: boolean
          description: True when the job could go no faster. Default false.
        latencyMs:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The mean at that rate. A saturated job’s is kept but not fitted.
        cores:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The CPU that the whole job used at that rate.
        ran:
          type: string
          enum:
            - plan
            - current
          description: "Which of the run's placements was measured. Default: `current` after the verdict `keep`, else `plan`."
        assignments:
          type: array
          items:
            $ref: "#/components/schemas/Assignment"
          maxItems: 200000
          description: The placement that was measured, if it was neither.
      required:
        - throughput
      additionalProperties: false
      description: What was measured, and under which placement.
    Evaluation:
      type: object
      properties:
        assignments:
          type: array
          items:
            type: object
            properties:
              node:
                type: string
              slot:
                type: integer
              task:
                type: string
            required:
              - node
              - slot
              - task
        workers:
          type: array
          items:
            type: object
            properties:
              node:
                type: string
              slot:
                type: integer
              tasks:
                type: integer
              load:
                type: number
              share:
                type: number
            required:
              - node
              - slot
              - tasks
              - load
              - share
          description: Empty ones too.
        metrics:
          $ref: "#/components/schemas/Metrics"
        prediction:
          $ref: "#/components/schemas/Prediction"
        reasons:
          $ref: "#/components/schemas/Reasons"
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Warning"
        unplaced:
          type: array
          items:
            type: object
            properties:
              task:
                type: string
              reason:
                type: string
            required:
              - task
              - reason
        estimatedFlows:
          type: array
          items:
            $ref: "#/components/schemas/Flow"
          description: "Without `traffic`: the flows estimated from the streams."
        currentMetrics:
          $ref: "#/components/schemas/Metrics"
        currentPrediction:
          $ref: "#/components/schemas/Prediction"
        verdict:
          $ref: "#/components/schemas/Verdict"
        moves:
          type: array
          items:
            $ref: "#/components/schemas/Move"
          description: "With `current`: the moves, in the order in which to make them."
        moveOrder:
          type: object
          properties:
            safe:
              type: boolean
            status:
              type: string
              enum:
                - safe
                - impossible
                - none-found
              description: "`impossible` is proved; after `none-found` a safe order may exist."
            detail:
              type: string
          required:
            - safe
            - status
            - detail
          description: Whether that order never overfills a node.
        gains:
          type: array
          items:
            $ref: "#/components/schemas/Gain"
        workerCounts:
          type: array
          items:
            $ref: "#/components/schemas/WorkerCount"
          description: "Under the goal `throughput`: each count that was tried."
        valid:
          type: boolean
          description: Whether the placement keeps every hard limit.
        violations:
          type: array
          items:
            $ref: "#/components/schemas/Violation"
      required:
        - assignments
        - workers
        - metrics
        - prediction
        - reasons
        - warnings
        - valid
        - violations
    Violation:
      type: object
      properties:
        code:
          type: string
        detail:
          type: string
        subjects:
          type: array
          items:
            type: string
        pointer:
          type: string
          description: The part of the request that sets the limit.
      required:
        - code
        - detail
        - subjects
        - pointer
      description: A hard limit that a placement breaks.
    NewEvaluation:
      type: object
      properties:
        cluster:
          anyOf:
            - $ref: "#/components/schemas/Cluster"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored cluster.
        topology:
          anyOf:
            - $ref: "#/components/schemas/Topology"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored topology.
        traffic:
          anyOf:
            - $ref: "#/components/schemas/Snapshot"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored snapshot.
            - type: array
              items:
                anyOf:
                  - $ref: "#/components/schemas/Snapshot"
                  - type: string
                    minLength: 1
                    maxLength: 256
                    description: The id of a stored snapshot.
              minItems: 1
              maxItems: 24
          description: With a list of snapshots, limits hold on each and cost is their mean.
        constraints:
          type: array
          items:
            $ref: "#/components/schemas/Constraint"
          maxItems: 10000
        current:
          type: array
          items:
            $ref: "#/components/schemas/Assignment"
          maxItems: 200000
          description: Where tasks run now. It may be partial, and may name what is gone.
        scheduler:
          $ref: "#/components/schemas/SchedulerId"
        options:
          $ref: "#/components/schemas/Options"
        calibration:
          type: object
          properties:
            costs:
              $ref: "#/components/schemas/Costs"
            throughput:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
            latency:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
          required:
            - costs
            - throughput
            - latency
          description: Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that
            steered it.
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people. It need not be unique.
        job:
          type: string
          minLength: 1
          maxLength: 256
          description: A stable name that groups everything about one job.
        assignments:
          type: array
          items:
            $ref: "#/components/schemas/Assignment"
          maxItems: 200000
          description: The placement to measure.
      required:
        - cluster
        - assignments
      additionalProperties: false
    Comparison:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            rows:
              type: integer
            failed:
              type: integer
              description: How many schedulers gave no plan.
            best:
              type: array
              items:
                type: string
              description: The rows that rank first.
          required:
            - rows
            - failed
            - best
        engine:
          type: string
          description: The version of the engine that planned it.
        inputs:
          type: object
          properties:
            cluster:
              type: string
            topology:
              type: string
            traffic:
              type: array
              items:
                type: string
          description: The stored inputs that the request named.
        rows:
          type: array
          items:
            $ref: "#/components/schemas/ComparisonRow"
          description: Best first, by the order of preference. A lower cost never outranks a predicted throughput that is over 5%
            higher.
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
        - engine
        - inputs
        - rows
    ComparisonRow:
      type: object
      properties:
        scheduler:
          type: string
          enum:
            - auto
            - even
            - workload
            - a3
            - bss
            - aniello-offline
            - aniello-online
            - t-storm
            - r-storm
            - d-storm
            - top-storm
            - current
          description: "`current` is the placement in the request."
        status:
          type: string
          enum:
            - succeeded
            - failed
        rank:
          type:
            - integer
            - "null"
          description: From 1. Rows that tie share a rank, and one that failed has none.
        imbalance:
          type:
            - number
            - "null"
          description: "`metrics.imbalance` on a common footing: under `spread`, a worker that the row leaves unused has its share
            too."
        balanced:
          type:
            - boolean
            - "null"
          description: Whether `imbalance` is within the balance limit or, when no row is, within `slack` of the best balanced row.
        metrics:
          allOf:
            - $ref: "#/components/schemas/Metrics"
            - type:
                - object
                - "null"
        unplaced:
          type:
            - integer
            - "null"
          description: How many tasks it leaves without a slot.
        throughput:
          type:
            - number
            - "null"
          description: Predicted, in messages a second.
        latencyMs:
          type:
            - number
            - "null"
          description: Predicted.
        planningMs:
          type:
            - number
            - "null"
          description: The time in the scheduler. Null for `current`, and when the clock stood still, as it does on Workers.
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Warning"
        violations:
          type: array
          items:
            $ref: "#/components/schemas/Violation"
          description: Only `current` can have any.
        error:
          type:
            - object
            - "null"
          properties:
            kind:
              type: string
            errors:
              type: array
              items:
                type: object
                properties:
                  pointer:
                    type: string
                  detail:
                    type: string
                required:
                  - pointer
                  - detail
          required:
            - kind
            - errors
          description: Why the scheduler gave no plan.
      required:
        - scheduler
        - status
        - rank
        - imbalance
        - balanced
        - metrics
        - unplaced
        - throughput
        - latencyMs
        - planningMs
        - warnings
        - violations
        - error
    NewComparison:
      type: object
      properties:
        cluster:
          anyOf:
            - $ref: "#/components/schemas/Cluster"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored cluster.
        topology:
          anyOf:
            - $ref: "#/components/schemas/Topology"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored topology.
        traffic:
          anyOf:
            - $ref: "#/components/schemas/Snapshot"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored snapshot.
            - type: array
              items:
                anyOf:
                  - $ref: "#/components/schemas/Snapshot"
                  - type: string
                    minLength: 1
                    maxLength: 256
                    description: The id of a stored snapshot.
              minItems: 1
              maxItems: 24
          description: With a list of snapshots, limits hold on each and cost is their mean.
        constraints:
          type: array
          items:
            $ref: "#/components/schemas/Constraint"
          maxItems: 10000
        current:
          type: array
          items:
            $ref: "#/components/schemas/Assignment"
          maxItems: 200000
          description: Where tasks run now. It may be partial, and may name what is gone.
        options:
          $ref: "#/components/schemas/Options"
        calibration:
          type: object
          properties:
            costs:
              $ref: "#/components/schemas/Costs"
            throughput:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
            latency:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
          required:
            - costs
            - throughput
            - latency
          description: Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that
            steered it.
        schedulers:
          type: array
          items:
            $ref: "#/components/schemas/SchedulerId"
          minItems: 1
          maxItems: 11
          description: "The schedulers to run. Default: all of them."
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people. It need not be unique.
        job:
          type: string
          minLength: 1
          maxLength: 256
          description: A stable name that groups everything about one job.
      required:
        - cluster
      additionalProperties: false
    ComparisonItem:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            rows:
              type: integer
            failed:
              type: integer
              description: How many schedulers gave no plan.
            best:
              type: array
              items:
                type: string
              description: The rows that rank first.
          required:
            - rows
            - failed
            - best
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
    StoredAdvice:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            action:
              type: string
              enum:
                - apply
                - keep
            bottleneck:
              type:
                - string
                - "null"
            tasks:
              type: integer
            workers:
              type: integer
          required:
            - action
            - bottleneck
            - tasks
            - workers
        engine:
          type: string
          description: The version of the engine that gave it.
        inputs:
          type: object
          properties:
            cluster:
              type: string
            topology:
              type: string
            traffic:
              type: array
              items:
                type: string
          description: The stored inputs that the request named.
        bottleneck:
          type:
            - object
            - "null"
          properties:
            component:
              type: string
            cause:
              type: string
              enum:
                - busy
                - queue
                - projected
              description: It is saturated; or its queue is full; or nothing is, and it would saturate first.
            detail:
              type: string
          required:
            - component
            - cause
            - detail
          description: Null when nothing measured points to one.
        verdict:
          $ref: "#/components/schemas/Verdict"
        targetRate:
          type: number
          description: What the job is sized for, over all sources.
        capacityBefore:
          type:
            - number
            - "null"
          description: The source rate at which the first task saturates now.
        capacity:
          type:
            - number
            - "null"
          description: The same after resizing.
        components:
          type: array
          items:
            $ref: "#/components/schemas/ComponentAdvice"
          description: In the order of the topology.
        needs:
          type: object
          properties:
            tasks:
              type: integer
            workers:
              type: integer
              description: With slot-sharing groups, these are Flink slots.
            nodes:
              type:
                - integer
                - "null"
              description: The fewest whose slots and resources add up. Null without `cluster`.
            nodesToAdd:
              type:
                - integer
                - "null"
              description: How many of those the cluster lacks, each like the cluster's largest.
          required:
            - tasks
            - workers
            - nodes
            - nodesToAdd
        topology:
          type: object
          properties:
            workers:
              type: integer
              minimum: 1
              description: "The most workers that the job may use. Default: every free slot."
            workerMemoryMb:
              type: number
              exclusiveMinimum: 0
              minimum: 1e-30
              maximum: 1000000000000000000
              description: The most memory that the tasks of one worker may reserve.
            components:
              type: array
              items:
                $ref: "#/components/schemas/Component"
              maxItems: 200000
            streams:
              type: array
              items:
                $ref: "#/components/schemas/Stream"
              maxItems: 1000000
          required:
            - components
          additionalProperties: false
          description: The resized job, as planned.
        traffic:
          type: object
          properties:
            flows:
              type: array
              items:
                $ref: "#/components/schemas/Flow"
              maxItems: 1000000
            matrix:
              type: object
              properties:
                tasks:
                  type: array
                  items:
                    type: string
                    minLength: 1
                    maxLength: 264
                  maxItems: 200000
                rates:
                  type: array
                  items:
                    type: array
                    items:
                      type: number
                      minimum: 0
                      maximum: 1000000000000000000
                  description: A row for each sender and a column for each receiver, in the order of `tasks`.
                bytes:
                  type: number
                  minimum: 0
                  maximum: 1000000000000000000
                  description: The mean size of a message.
              required:
                - tasks
                - rates
              additionalProperties: false
              description: Traffic between tasks in dense form.
            cpu:
              type: object
              additionalProperties:
                type: number
                minimum: 0
                maximum: 1000000000000000000
              description: Observed cores per task, by task or component. A task's own entry wins.
            sourceRate:
              type: number
              exclusiveMinimum: 0
              minimum: 1e-30
              maximum: 1000000000000000000
              description: "Messages a second that entered the job while this was observed. Default: what its sources send."
            localAcker:
              type: string
              minLength: 1
              maxLength: 256
              description: The component that confirms messages to their source, if each source uses the tasks of it in its own
                worker. The prediction then has every ack follow its message's source.
          additionalProperties: false
          description: Its traffic at the target rate.
        plan:
          type:
            - object
            - "null"
          properties:
            assignments:
              type: array
              items:
                type: object
                properties:
                  node:
                    type: string
                  slot:
                    type: integer
                  task:
                    type: string
                required:
                  - node
                  - slot
                  - task
            workers:
              type: array
              items:
                type: object
                properties:
                  node:
                    type: string
                  slot:
                    type: integer
                  tasks:
                    type: integer
                  load:
                    type: number
                  share:
                    type: number
                required:
                  - node
                  - slot
                  - tasks
                  - load
                  - share
              description: Empty ones too.
            metrics:
              $ref: "#/components/schemas/Metrics"
            prediction:
              $ref: "#/components/schemas/Prediction"
            reasons:
              $ref: "#/components/schemas/Reasons"
            warnings:
              type: array
              items:
                $ref: "#/components/schemas/Warning"
            unplaced:
              type: array
              items:
                type: object
                properties:
                  task:
                    type: string
                  reason:
                    type: string
                required:
                  - task
                  - reason
            estimatedFlows:
              type: array
              items:
                $ref: "#/components/schemas/Flow"
              description: "Without `traffic`: the flows estimated from the streams."
            currentMetrics:
              $ref: "#/components/schemas/Metrics"
            currentPrediction:
              $ref: "#/components/schemas/Prediction"
            verdict:
              $ref: "#/components/schemas/Verdict"
            moves:
              type: array
              items:
                $ref: "#/components/schemas/Move"
              description: "With `current`: the moves, in the order in which to make them."
            moveOrder:
              type: object
              properties:
                safe:
                  type: boolean
                status:
                  type: string
                  enum:
                    - safe
                    - impossible
                    - none-found
                  description: "`impossible` is proved; after `none-found` a safe order may exist."
                detail:
                  type: string
              required:
                - safe
                - status
                - detail
              description: Whether that order never overfills a node.
            gains:
              type: array
              items:
                $ref: "#/components/schemas/Gain"
            workerCounts:
              type: array
              items:
                $ref: "#/components/schemas/WorkerCount"
              description: "Under the goal `throughput`: each count that was tried."
          required:
            - assignments
            - workers
            - metrics
            - prediction
            - reasons
            - warnings
          description: Null without `cluster`, or with a `no-plan` warning that says why.
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Warning"
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
        - engine
        - inputs
        - bottleneck
        - verdict
        - targetRate
        - capacityBefore
        - capacity
        - components
        - needs
        - topology
        - traffic
        - plan
        - warnings
    ComponentAdvice:
      type: object
      properties:
        id:
          type: string
        currentParallelism:
          type: integer
        parallelism:
          type: integer
          description: What it should have.
        targetRate:
          type: number
          description: Messages a second that reach it when the sources emit their targets.
        requiredRate:
          type: number
          description: The capacity that it needs, with headroom and catching up.
        taskRate:
          type:
            - number
            - "null"
          description: What one task processes when always busy. Null if not measured.
        utilisationBefore:
          type:
            - number
            - "null"
          description: Of its busiest task at the target rate, if nothing changes.
        utilisation:
          type:
            - number
            - "null"
          description: The same after resizing. Above 1, it cannot keep up.
        hotKeyShare:
          type: number
        limitedBy:
          type:
            - string
            - "null"
          enum:
            - hot-key
            - broadcast
            - global
            - partitions
            - key-groups
            - max-parallelism
            - null
          description: What keeps it from reaching `requiredRate`.
        reason:
          type: string
      required:
        - id
        - currentParallelism
        - parallelism
        - targetRate
        - requiredRate
        - taskRate
        - utilisationBefore
        - utilisation
        - hotKeyShare
        - limitedBy
        - reason
    NewAdvice:
      type: object
      properties:
        topology:
          anyOf:
            - $ref: "#/components/schemas/Topology"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored topology.
        load:
          type: array
          items:
            $ref: "#/components/schemas/ComponentLoad"
          minItems: 1
          maxItems: 200000
          description: One entry for each component.
        streamRates:
          type: array
          items:
            type: object
            properties:
              from:
                type: string
                minLength: 1
                maxLength: 256
              to:
                type: string
                minLength: 1
                maxLength: 256
              rate:
                type: number
                minimum: 0
                maximum: 1000000000000000000
            required:
              - from
              - to
              - rate
            additionalProperties: false
          maxItems: 1000000
          description: Messages received a second on a stream, where known. By default a receiver's rate is shared out.
        targetRate:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: "Messages a second that the sources should emit in all. Default: what is arriving for them now."
        sizing:
          $ref: "#/components/schemas/Sizing"
        cluster:
          anyOf:
            - $ref: "#/components/schemas/Cluster"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored cluster.
        constraints:
          type: array
          items:
            $ref: "#/components/schemas/Constraint"
          maxItems: 10000
        current:
          type: array
          items:
            $ref: "#/components/schemas/Assignment"
          maxItems: 200000
          description: Where tasks run now. It may be partial, and may name what is gone.
        scheduler:
          $ref: "#/components/schemas/SchedulerId"
        options:
          $ref: "#/components/schemas/Options"
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people. It need not be unique.
        job:
          type: string
          minLength: 1
          maxLength: 256
          description: A stable name that groups everything about one job.
      required:
        - topology
        - load
      additionalProperties: false
    ComponentLoad:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 256
          description: A component of the topology.
        rate:
          anyOf:
            - type: number
              minimum: 0
              maximum: 1000000000000000000
            - type: array
              items:
                type: number
                minimum: 0
                maximum: 1000000000000000000
              minItems: 1
              maxItems: 200000
          description: "Messages processed (by a source: emitted) a second, in all or task by task."
        outRate:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Messages emitted a second. Used only to tell apart a receiver's several inputs. Default `rate`.
        busy:
          anyOf:
            - type: number
              minimum: 0
              maximum: 1
            - type: array
              items:
                type: number
                minimum: 0
                maximum: 1
              minItems: 1
              maxItems: 200000
          description: "The share of time spent working, not idle or blocked: the mean, or task by task. Without it the component
            keeps its parallelism."
        backPressured:
          anyOf:
            - type: number
              minimum: 0
              maximum: 1
            - type: array
              items:
                type: number
                minimum: 0
                maximum: 1
              minItems: 1
              maxItems: 200000
          description: The share of time spent blocked by a full receiver.
        queue:
          anyOf:
            - type: number
              minimum: 0
              maximum: 1000000000000000000
            - type: array
              items:
                type: number
                minimum: 0
                maximum: 1000000000000000000
              minItems: 1
              maxItems: 200000
          description: "Messages in a task's input queue: the mean, or task by task."
        queueCapacity:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The size of one task's input queue.
        cpu:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Observed cores per task.
        source:
          type: boolean
          description: True makes it a source although streams lead to it, as Storm's acks do to a spout.
        targetRate:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: "A source only: the rate that it should emit."
        backlog:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: "A source only: messages waiting outside the job, such as consumer lag."
        backlogGrowth:
          type: number
          minimum: -1000000000000000000
          maximum: 1000000000000000000
          description: "A source only: how fast its backlog grows, in messages a second."
        partitions:
          type: integer
          minimum: 1
          maximum: 200000
          description: "A source only: the partitions that its tasks share."
        keyGroups:
          type: integer
          minimum: 1
          maximum: 200000
          description: "The key groups that its tasks share: Flink's maximum parallelism."
        hotKeyShare:
          type: number
          minimum: 0
          maximum: 1
          description: "The share of its load on one key. Default: inferred from its skew."
        minParallelism:
          type: integer
          minimum: 1
          maximum: 200000
        maxParallelism:
          type: integer
          minimum: 1
          maximum: 200000
        slotSharingGroup:
          type: string
          minLength: 1
          maxLength: 256
          description: Components of one group share slots, as in Flink. The plan then places the group's slots, one to a worker.
      required:
        - id
        - rate
      additionalProperties: false
      description: What was measured of one component, and what limits its parallelism.
    Sizing:
      type: object
      properties:
        utilisation:
          type: number
          minimum: 0.01
          maximum: 1
          description: How busy the busiest task should be. Default 0.7.
        boundary:
          type: number
          minimum: 0
          maximum: 1
          description: The verdict is `keep` while every component is within this of `utilisation`. Default 0.2.
        catchUpSeconds:
          type: number
          minimum: 0
          maximum: 1000000000
          description: The time allowed for working off backlogs. Default 1800; 0 ignores them and the restart.
        restartSeconds:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: How long a rescale stops the job, as a backlog builds. Default 300.
        align:
          type: string
          enum:
            - divisors
            - fewest
          description: Round up to a divisor of the key groups or partitions (the default), or take the fewest tasks.
        scaleDown:
          type: boolean
          description: Default true.
        tasksPerWorker:
          type: number
          minimum: 1
          description: "Default: what gives the highest predicted throughput, if the nodes have `cores`. Otherwise as many as now
            if the topology has `workers`, or else 4."
      additionalProperties: false
    AdviceItem:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            action:
              type: string
              enum:
                - apply
                - keep
            bottleneck:
              type:
                - string
                - "null"
            tasks:
              type: integer
            workers:
              type: integer
          required:
            - action
            - bottleneck
            - tasks
            - workers
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
    StoredTimetable:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            policy:
              $ref: "#/components/schemas/TimetablePolicy"
            jobs:
              type: integer
            turns:
              type: integer
            makespanSeconds:
              type: number
          required:
            - policy
            - jobs
            - turns
            - makespanSeconds
        engine:
          type: string
          description: The version of the engine that made it.
        policy:
          $ref: "#/components/schemas/TimetablePolicy"
        strategy:
          type: object
          properties:
            order:
              type: string
              enum:
                - arrival
                - priority
                - shortest
            quantumSeconds:
              type:
                - number
                - "null"
              description: Null if no job is ever preempted.
            overtakeSeconds:
              type: number
              description: No job starts ahead of one that has waited this much longer.
            detail:
              type: string
          required:
            - order
            - quantumSeconds
            - overtakeSeconds
            - detail
          description: The rules that were followed. `auto` chooses them.
        turns:
          type: array
          items:
            $ref: "#/components/schemas/Turn"
          description: Who runs where and when, in order of `start`.
        jobs:
          type: array
          items:
            $ref: "#/components/schemas/JobOutcome"
          description: In the order of the request.
        leases:
          type: array
          items:
            $ref: "#/components/schemas/Lease"
        metrics:
          $ref: "#/components/schemas/TimetableMetrics"
        baselines:
          type: object
          properties:
            fifo:
              $ref: "#/components/schemas/TimetableMetrics"
            smeras:
              $ref: "#/components/schemas/TimetableMetrics"
          description: "Under `auto`: what the other policies give. One whose timetable would be too large is left out."
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Warning"
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
        - engine
        - policy
        - strategy
        - turns
        - jobs
        - leases
        - metrics
        - warnings
    TimetablePolicy:
      type: string
      enum:
        - auto
        - smeras
        - fifo
      description: "`smeras` is round robin by priority, with ageing. `fifo` runs each job to its end in order of arrival.
        `auto` weighs each switch against its cost, and is never worse than either on `weightedTurnaroundSeconds`."
    Turn:
      type: object
      properties:
        job:
          type: string
        places:
          type: array
          items:
            type: object
            properties:
              worker:
                type: string
              slots:
                type: array
                items:
                  type: integer
            required:
              - worker
              - slots
        begins:
          type: string
          enum:
            - start
            - resume
            - continue
          description: "Start the job afresh, resume it from its snapshot, or leave it be: it holds its slots at `now`."
        queuedAt:
          type: number
          description: When it joined the buffer, from which it ages. Its wait may begin at another time.
        start:
          type: number
          description: It takes its slots, and starts or restores.
        runFrom:
          type: number
          description: It begins to process.
        runUntil:
          type: number
          description: It stops processing. If it is preempted, its snapshot begins.
        end:
          type: number
          description: Its slots are free again.
        processed:
          type: number
          description: Messages processed in this turn.
        outcome:
          type: string
          enum:
            - finished
            - preempted
            - horizon
      required:
        - job
        - places
        - begins
        - queuedAt
        - start
        - runFrom
        - runUntil
        - end
        - processed
        - outcome
      description: One stay of one job on its slots. No time in it is past the horizon.
    JobOutcome:
      type: object
      properties:
        id:
          type: string
        from:
          type: number
          description: Its arrival, or `now` if that is later.
        until:
          type: number
          description: Its finish, or else the horizon.
        finish:
          type:
            - number
            - "null"
          description: Null if it is not finished at the horizon.
        turnaroundSeconds:
          type:
            - number
            - "null"
          description: From its arrival to its finish.
        waitingSeconds:
          type: number
          description: Its time without slots between `from` and `until`.
        longestWaitSeconds:
          type: number
        preemptions:
          type: integer
        checkpointSeconds:
          type: number
          description: Time spent on snapshots and restores.
        processed:
          type: number
        backlog:
          type: number
          description: Messages left at the horizon.
        worstBacklog:
          type: number
        worstLagSeconds:
          type:
            - number
            - "null"
          description: The greatest age of a waiting message. Null without a stream.
        deadlineMet:
          type:
            - boolean
            - "null"
          description: Null without a deadline, or if the horizon leaves it open.
      required:
        - id
        - finish
        - turnaroundSeconds
        - waitingSeconds
        - longestWaitSeconds
        - preemptions
        - checkpointSeconds
        - processed
        - backlog
        - worstBacklog
        - worstLagSeconds
        - deadlineMet
    Lease:
      type: object
      properties:
        worker:
          type: string
        requestedAt:
          type: number
        readyAt:
          type: number
        releasedAt:
          type: number
      required:
        - worker
        - requestedAt
        - readyAt
        - releasedAt
      description: A stretch for which an elastic worker is held. The last ends with the timetable.
    TimetableMetrics:
      type: object
      properties:
        makespanSeconds:
          type: number
          description: From the first arrival, or `now` if later, to the end of the timetable.
        utilisation:
          type: number
          description: The share of the slot time on offer that is spent processing messages.
        occupancy:
          type: number
          description: The share for which a job holds the slot, switching and idling included.
        slotSeconds:
          type: number
          description: The slot time on offer. An elastic worker counts only while it is leased.
        weightedTurnaroundSeconds:
          type: number
          description: The mean turnaround, weighted by priority. An unbounded stream counts with its worst lag, and a job that
            the horizon cuts off as if it ran alone from then on.
        meanTurnaroundSeconds:
          type:
            - number
            - "null"
          description: Over the jobs that finish.
        meanWaitingSeconds:
          type: number
        preemptions:
          type: integer
        checkpointSeconds:
          type: number
        missedDeadlines:
          type: integer
      required:
        - makespanSeconds
        - utilisation
        - occupancy
        - slotSeconds
        - weightedTurnaroundSeconds
        - meanTurnaroundSeconds
        - meanWaitingSeconds
        - preemptions
        - checkpointSeconds
        - missedDeadlines
    NewTimetable:
      type: object
      properties:
        workers:
          type: array
          items:
            $ref: "#/components/schemas/TimetableWorker"
          minItems: 1
          maxItems: 10000
        jobs:
          type: array
          items:
            $ref: "#/components/schemas/TimetableJob"
          maxItems: 50000
          description: When replanning, leave out the finished ones.
        policy:
          type: string
          enum:
            - auto
            - smeras
            - fifo
          description: Default `auto`.
        quantumSeconds:
          type: number
          minimum: 0.001
          maximum: 10000000000
          description: How long a job runs before it may have to give way. Default 60.
        ageingSeconds:
          type: number
          minimum: 0.001
          maximum: 10000000000
          description: "The wait that raises a priority by 1. Default: 10 quanta."
        patienceSeconds:
          type: number
          minimum: 0
          maximum: 10000000000
          description: "In its own orders, `auto` starts no job ahead of one that has waited this much longer. Default: 1,000
            quanta."
        snapshotMbPerSecond:
          type: number
          minimum: 1e-9
          maximum: 1000000000000000000
          description: Needed when a job has `stateMb` and no `snapshotSeconds`.
        restoreMbPerSecond:
          type: number
          minimum: 1e-9
          maximum: 1000000000000000000
          description: Needed when a job has `stateMb` and no `restoreSeconds`.
        startSeconds:
          type: number
          minimum: 0
          maximum: 10000000000
          description: What every start or resume takes, apart from state. Default 0.
        stopSeconds:
          type: number
          minimum: 0
          maximum: 10000000000
          description: What every stop takes, apart from state. Default 0.
        now:
          type: number
          minimum: 0
          maximum: 10000000000
          description: Where the timetable begins. All times are seconds on this clock. Default 0.
        horizonSeconds:
          type: number
          minimum: 0.001
          maximum: 10000000000
          description: How far past `now` to plan. Needed when a stream is unbounded.
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people. It need not be unique.
        job:
          type: string
          minLength: 1
          maxLength: 256
          description: A stable name that groups everything about one job.
      required:
        - workers
        - jobs
      additionalProperties: false
    TimetableWorker:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 256
        slots:
          type: integer
          minimum: 1
          maximum: 1024
          description: Numbered from 0. Default 1.
        elastic:
          type: object
          properties:
            startSeconds:
              type: number
              minimum: 0
              maximum: 10000000000
              description: From asking for it until it can run a job. Default 0.
            idleSeconds:
              type: number
              minimum: 0
              maximum: 10000000000
              description: How long it stays empty before it is released. Default 0.
            up:
              type: boolean
              description: It is up at `now`. So is any worker that holds a job.
          additionalProperties: false
          description: Makes it a worker that is added when a job would otherwise wait, and released when idle.
      required:
        - id
      additionalProperties: false
      description: "A machine whose slots jobs share over time: a Flink TaskManager."
    TimetableJob:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 256
        priority:
          type: number
          minimum: 0.001
          maximum: 1000000
          description: Higher goes first, and weighs more. Default 1.
        arrival:
          type: number
          minimum: 0
          maximum: 10000000000
          description: When it is submitted. Default `now`.
        backlog:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Messages waiting at its arrival, or at `now` if that is later. Default 0.
        streamRate:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Messages that arrive each second, whether it runs or not. Default 0.
        streamEnd:
          type: number
          minimum: 0
          maximum: 10000000000
          description: When its stream ends. Without it, a job with a `streamRate` is unbounded.
        processingRate:
          type: number
          minimum: 1e-9
          maximum: 1000000000000000000
          description: Messages that it can process in a second, on all of its slots together.
        slots:
          type: integer
          minimum: 1
          maximum: 200000
          description: Slots that it needs at once. Default 1.
        stateMb:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The size of its state. Default 0.
        snapshotSeconds:
          type: number
          minimum: 0
          maximum: 10000000000
          description: The measured time of a whole stop, in place of the estimate.
        restoreSeconds:
          type: number
          minimum: 0
          maximum: 10000000000
          description: The measured time of a whole resume, in place of the estimate.
        deadline:
          type: number
          minimum: 0
          maximum: 10000000000
          description: When it should be finished.
        state:
          $ref: "#/components/schemas/JobState"
      required:
        - id
        - processingRate
      additionalProperties: false
    JobState:
      oneOf:
        - $ref: "#/components/schemas/RunningJobState"
        - $ref: "#/components/schemas/SavingJobState"
        - $ref: "#/components/schemas/SuspendedJobState"
      discriminator:
        propertyName: status
        mapping:
          running: "#/components/schemas/RunningJobState"
          saving: "#/components/schemas/SavingJobState"
          suspended: "#/components/schemas/SuspendedJobState"
      description: What a job that has already started is doing at `now`.
    RunningJobState:
      type: object
      properties:
        status:
          type: string
          enum:
            - running
        since:
          type: number
          minimum: 0
          maximum: 10000000000
          description: Its turn's `runFrom`, from which the quantum counts; after `now` if it is still restoring. Default `now`.
        places:
          type: array
          items:
            type: object
            properties:
              worker:
                type: string
                minLength: 1
                maxLength: 256
              slots:
                type: array
                items:
                  type: integer
                  minimum: 0
                minItems: 1
                maxItems: 1024
            required:
              - worker
              - slots
            additionalProperties: false
          maxItems: 10000
          description: "The slots that it holds. Default: any free ones."
      required:
        - status
      additionalProperties: false
    SavingJobState:
      type: object
      properties:
        status:
          type: string
          enum:
            - saving
        until:
          type: number
          minimum: 0
          maximum: 10000000000
          description: "When its snapshot will be done. Default: a whole snapshot from `now`."
        places:
          type: array
          items:
            type: object
            properties:
              worker:
                type: string
                minLength: 1
                maxLength: 256
              slots:
                type: array
                items:
                  type: integer
                  minimum: 0
                minItems: 1
                maxItems: 1024
            required:
              - worker
              - slots
            additionalProperties: false
          maxItems: 10000
          description: "The slots that it holds. Default: any free ones."
      required:
        - status
      additionalProperties: false
    SuspendedJobState:
      type: object
      properties:
        status:
          type: string
          enum:
            - suspended
        since:
          type: number
          minimum: 0
          maximum: 10000000000
          description: When it went back into the buffer, from which it ages. Default `now`.
      required:
        - status
      additionalProperties: false
    TimetableItem:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            policy:
              $ref: "#/components/schemas/TimetablePolicy"
            jobs:
              type: integer
            turns:
              type: integer
            makespanSeconds:
              type: number
          required:
            - policy
            - jobs
            - turns
            - makespanSeconds
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
    Batch:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            succeeded:
              type: integer
            failed:
              type: integer
          required:
            - succeeded
            - failed
          description: Counts its runs. Both are 0 until it is planned.
        status:
          type: string
          enum:
            - queued
            - running
            - succeeded
            - failed
            - cancelled
          description: "`succeeded` once it is planned, even if some jobs did not fit."
        progress:
          type: number
          description: From 0 to 1.
        error:
          anyOf:
            - $ref: "#/components/schemas/Problem"
            - type: "null"
          description: Why a queued batch failed as a whole.
        runIds:
          type: array
          items:
            type: string
          description: In the order of `jobs`. Empty until it is planned.
        names:
          type: array
          items:
            type:
              - string
              - "null"
          description: The `name` of each job, or else its `job`.
        totals:
          $ref: "#/components/schemas/BatchTotals"
        load:
          type: array
          items:
            $ref: "#/components/schemas/NodeLoad"
        order:
          type: array
          items:
            $ref: "#/components/schemas/BatchStep"
          description: Carried out one after another, these never hand out what is still held.
        ranking:
          type: array
          items:
            $ref: "#/components/schemas/JobGain"
          description: Every job, those that gain most by replanning first.
        growth:
          anyOf:
            - $ref: "#/components/schemas/Growth"
            - type: "null"
          description: Null when no load and capacity are known.
        racks:
          type: array
          items:
            $ref: "#/components/schemas/RackLoss"
          description: What losing each rack would do. Empty for a cluster of one rack.
        whatIf:
          $ref: "#/components/schemas/WhatIfAnswer"
        runs:
          type: array
          items:
            $ref: "#/components/schemas/Run"
          description: In the order of `jobs`.
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
        - status
        - progress
        - error
        - runIds
        - runs
    BatchTotals:
      type: object
      properties:
        nodes:
          type: integer
          description: Those that hold a task, or that `busy` says others use.
        nodesFreed:
          type: integer
          description: How many fewer that is than now, or than the cluster has if no job runs yet.
        freed:
          type: array
          items:
            $ref: "#/components/schemas/FreedNode"
          description: The nodes that are in use now and can go.
        unused:
          type: array
          items:
            type: string
          description: Every node that is left empty, whether or not it is now.
        fewestNodes:
          type:
            - integer
            - "null"
          description: A lower bound on `nodes` without overload, if only the jobs that pack move. Null when none can.
        lowestPrice:
          type:
            - number
            - "null"
          description: The same for `monthlyPrice`, under the goal `price`.
        monthlyPrice:
          type:
            - number
            - "null"
          description: Of the nodes in use and the bytes between racks. Null without prices.
        monthlyPriceBefore:
          type:
            - number
            - "null"
          description: The same with every job at `current`.
        moves:
          type: integer
        workersRestarted:
          type: integer
        utilisation:
          type: array
          items:
            type: object
            properties:
              node:
                type: string
              cpu:
                type:
                  - number
                  - "null"
                description: All jobs' observed CPU, as a share of its cores. Null without `cores`.
              link:
                type:
                  - number
                  - "null"
                description: The same for its link, in the busier direction.
              workers:
                type: integer
            required:
              - node
              - cpu
              - link
              - workers
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Warning"
      required:
        - nodes
        - nodesFreed
        - freed
        - unused
        - fewestNodes
        - lowestPrice
        - monthlyPrice
        - monthlyPriceBefore
        - moves
        - workersRestarted
        - utilisation
        - warnings
      description: The cluster as it would be if every verdict were followed.
    FreedNode:
      type: object
      properties:
        node:
          type: string
        restarts:
          type: integer
          description: Its own workers, and those that take their tasks in or make room for them.
        jobs:
          type: array
          items:
            type: integer
            description: A position in `jobs`.
          description: Those that have such a worker.
        monthlySaving:
          type:
            - number
            - "null"
          description: Its price. Null without prices.
      required:
        - node
        - restarts
        - jobs
        - monthlySaving
    NodeLoad:
      type: object
      properties:
        node:
          type: string
        rack:
          type:
            - string
            - "null"
        slots:
          type: integer
        cores:
          type:
            - number
            - "null"
        outside:
          type: object
          properties:
            workers:
              type: integer
            cores:
              type: number
              description: Observed CPU.
          required:
            - workers
            - cores
          description: From its `busy`.
        before:
          type: array
          items:
            type: object
            properties:
              workers:
                type: integer
              cores:
                type: number
                description: Observed CPU.
              job:
                type: integer
                description: A position in `jobs`.
            required:
              - workers
              - cores
              - job
          description: With every job at `current`.
        after:
          type: array
          items:
            type: object
            properties:
              workers:
                type: integer
              cores:
                type: number
                description: Observed CPU.
              job:
                type: integer
                description: A position in `jobs`.
            required:
              - workers
              - cores
              - job
          description: With every verdict followed.
      required:
        - node
        - rack
        - slots
        - cores
        - outside
        - before
        - after
      description: What each job takes of a node.
    BatchStep:
      type: object
      properties:
        job:
          type: integer
          description: A position in `jobs`.
        action:
          type: string
          enum:
            - apply
            - stop
          description: "`stop`: stop the tasks that its plan moves. Its `apply` comes later."
      required:
        - job
        - action
    JobGain:
      type: object
      properties:
        job:
          type: integer
          description: A position in `jobs`.
        action:
          type: string
          enum:
            - apply
            - keep
            - place
            - failed
          description: The verdict; `place` for a job without `current`.
        throughputBefore:
          type:
            - number
            - "null"
          description: Predicted, with every job at `current`.
        throughput:
          type:
            - number
            - "null"
          description: Predicted, with every verdict followed.
        throughputGain:
          type:
            - number
            - "null"
          description: The share gained. A job that stays gains when others leave.
        monthlySaving:
          type:
            - number
            - "null"
          description: Its share of the nodes that go, less that of those that come on, and its bytes.
        costGain:
          type:
            - number
            - "null"
          description: The share of its traffic cost that it saves.
        moves:
          type: integer
        workersRestarted:
          type: integer
      required:
        - job
        - action
        - throughputBefore
        - throughput
        - throughputGain
        - monthlySaving
        - costGain
        - moves
        - workersRestarted
    Growth:
      type: object
      properties:
        factor:
          type: number
          description: How many times their load all jobs together sustain. Below 1, they do not keep up.
        job:
          type: integer
          description: The job with the most load on what fills first.
        resource:
          type: string
          enum:
            - cpu
            - link
            - task
        id:
          type: string
          description: The node, or the task whose thread fills.
      required:
        - factor
        - job
        - resource
        - id
    RackLoss:
      type: object
      properties:
        rack:
          type: string
        survives:
          type: boolean
          description: Whether its tasks find room on the other racks, and everything then keeps up.
        status:
          type: string
          enum:
            - fits
            - overloaded
            - saturated
            - no-room
        needsFreedNodes:
          type: boolean
          description: Whether it survives only while nodes in `totals.freed` can still be used.
        tasks:
          type: integer
          description: Those that would have to move.
        jobs:
          type: array
          items:
            type: integer
            description: A position in `jobs`.
          description: Those for which no room was found.
        detail:
          type: string
      required:
        - rack
        - survives
        - status
        - needsFreedNodes
        - tasks
        - jobs
        - detail
    WhatIfAnswer:
      type: object
      properties:
        givesWay:
          type:
            - object
            - "null"
          properties:
            job:
              type: integer
              description: A position in `jobs`.
            resource:
              type: string
              description: "`cpu`, `link`, `task`, `slots`, `memoryMb`, a named resource, or `constraints`."
            detail:
              type: string
            id:
              type:
                - string
                - "null"
              description: The node or task, if one is to blame.
          required:
            - job
            - resource
            - detail
            - id
          description: The first job that does not fit, or else the first that cannot keep up. Null when all is well.
        unplaced:
          type: array
          items:
            type: object
            properties:
              job:
                type: integer
                description: A position in `jobs`.
              resource:
                type: string
                description: "`cpu`, `link`, `task`, `slots`, `memoryMb`, a named resource, or `constraints`."
              detail:
                type: string
              tasks:
                type: integer
                description: Those that are left without a place.
            required:
              - job
              - resource
              - detail
              - tasks
          description: The jobs that would not fit, in the order of planning.
      required:
        - givesWay
        - unplaced
    BatchRequest:
      type: object
      properties:
        cluster:
          anyOf:
            - $ref: "#/components/schemas/Cluster"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored cluster.
          description: Needed unless `clusterName` is given, whose nodes it then replaces.
        clusterName:
          type: string
          minLength: 1
          maxLength: 256
          description: Adds the stored jobs of this cluster, after any in `jobs`. They are not changed.
        jobs:
          type: array
          items:
            $ref: "#/components/schemas/BatchJob"
          minItems: 1
          maxItems: 500
          description: Needed unless `clusterName` is given.
        options:
          type: object
          properties:
            goal:
              type: string
              enum:
                - traffic
                - throughput
                - price
              description: "What the plan is for: the least cost of `traffic` (the default), the highest predicted `throughput`, or
                the least monthly `price`. For the last two, Berth chooses how many workers to use, and balance is
                limited only if `imbalance` is given."
            imbalance:
              type:
                - number
                - "null"
              minimum: 0
              maximum: 1000000000000000000
              description: How far above its share a worker may be loaded. Default 0.1 under the goal `traffic`, and otherwise none;
                null turns the limit off.
            seed:
              type: integer
              description: Default 1. The same request and seed give the same plan.
            effort:
              type: string
              enum:
                - fast
                - default
                - thorough
            placement:
              type: string
              enum:
                - spread
                - pack
              description: Use as many nodes as possible (the default), or as few. Under the goals `throughput` and `price`, `spread`
                leaves the number to the goal, and `pack` outranks the goal.
            objective:
              type: string
              enum:
                - messages
                - bytes
              description: What cost counts. Default `messages`.
            maxUtilisation:
              type: number
              exclusiveMinimum: 0
              minimum: 1e-30
              maximum: 1000000000000000000
              description: The share of a node's free cores, and of its link, that observed use should stay under. Default 0.8.
            maxSkew:
              type: number
              minimum: 1
              description: The most that a receiver of a `sticky` flow should get, over its share. Default 2.
            spill:
              type: boolean
              description: Whether `local` senders turn to farther receivers when the near ones have their share. Default true. When
                false, the prediction reads those flows as `sticky`. The placement and its cost stay the same.
            partial:
              type: boolean
              description: Place what fits and list the rest in `unplaced`, in place of a refusal.
            maxMoves:
              type: integer
              minimum: 0
              maximum: 1000000000
              description: The most tasks that may leave their place in `current`. Forced moves are free; any other spends its
                `moveCost`.
            maxRestarts:
              type: integer
              minimum: 0
              maximum: 1000000000
              description: The most workers of `current` whose tasks may change. Forced restarts are free.
            slack:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: The change in overload or balance that the verdict takes for noise. Default 0.1.
            minGain:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: The share by which a plan must improve the goal's measure (cost, throughput or price) for the verdict
                `apply`. Default 0.05.
            budgets:
              type: array
              items:
                type: integer
                minimum: 0
                maximum: 1000000000
              minItems: 1
              maxItems: 8
              description: Move budgets at which to report the gain, in `gains`.
            parameters:
              $ref: "#/components/schemas/SchedulerParameters"
          additionalProperties: false
          description: Defaults for each job. Budgets reach only the jobs that have `current`.
        whatIf:
          $ref: "#/components/schemas/WhatIf"
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people. It need not be unique.
      additionalProperties: false
    BatchJob:
      type: object
      properties:
        topology:
          anyOf:
            - $ref: "#/components/schemas/Topology"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored topology.
        traffic:
          anyOf:
            - $ref: "#/components/schemas/Snapshot"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored snapshot.
            - type: array
              items:
                anyOf:
                  - $ref: "#/components/schemas/Snapshot"
                  - type: string
                    minLength: 1
                    maxLength: 256
                    description: The id of a stored snapshot.
              minItems: 1
              maxItems: 24
          description: With a list of snapshots, limits hold on each and cost is their mean.
        constraints:
          type: array
          items:
            $ref: "#/components/schemas/Constraint"
          maxItems: 10000
        current:
          type: array
          items:
            $ref: "#/components/schemas/Assignment"
          maxItems: 200000
          description: Where tasks run now. It may be partial, and may name what is gone.
        scheduler:
          $ref: "#/components/schemas/SchedulerId"
        options:
          $ref: "#/components/schemas/Options"
        calibration:
          type: object
          properties:
            costs:
              $ref: "#/components/schemas/Costs"
            throughput:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
            latency:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
          required:
            - costs
            - throughput
            - latency
          description: Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that
            steered it.
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people. It need not be unique.
        job:
          type: string
          minLength: 1
          maxLength: 256
          description: A stable name that groups everything about one job.
        priority:
          type: integer
          description: Higher is planned first, and equal ones in order. Default 0.
      additionalProperties: false
    WhatIf:
      type: object
      properties:
        load:
          type: number
          minimum: 0.001
          maximum: 1000
          description: Multiplies the jobs' traffic and observed CPU.
        lose:
          type: object
          properties:
            racks:
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 256
              maxItems: 10000
            nodes:
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 256
              maxItems: 10000
          additionalProperties: false
          description: Taken out of the cluster.
      additionalProperties: false
      description: Changes to suppose before planning.
    BatchItem:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            succeeded:
              type: integer
            failed:
              type: integer
          required:
            - succeeded
            - failed
          description: Counts its runs. Both are 0 until it is planned.
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
    StoredBatch:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            succeeded:
              type: integer
            failed:
              type: integer
          required:
            - succeeded
            - failed
          description: Counts its runs. Both are 0 until it is planned.
        status:
          type: string
          enum:
            - queued
            - running
            - succeeded
            - failed
            - cancelled
          description: "`succeeded` once it is planned, even if some jobs did not fit."
        progress:
          type: number
          description: From 0 to 1.
        error:
          anyOf:
            - $ref: "#/components/schemas/Problem"
            - type: "null"
          description: Why a queued batch failed as a whole.
        runIds:
          type: array
          items:
            type: string
          description: In the order of `jobs`. Empty until it is planned.
        names:
          type: array
          items:
            type:
              - string
              - "null"
          description: The `name` of each job, or else its `job`.
        totals:
          $ref: "#/components/schemas/BatchTotals"
        load:
          type: array
          items:
            $ref: "#/components/schemas/NodeLoad"
        order:
          type: array
          items:
            $ref: "#/components/schemas/BatchStep"
          description: Carried out one after another, these never hand out what is still held.
        ranking:
          type: array
          items:
            $ref: "#/components/schemas/JobGain"
          description: Every job, those that gain most by replanning first.
        growth:
          anyOf:
            - $ref: "#/components/schemas/Growth"
            - type: "null"
          description: Null when no load and capacity are known.
        racks:
          type: array
          items:
            $ref: "#/components/schemas/RackLoss"
          description: What losing each rack would do. Empty for a cluster of one rack.
        whatIf:
          $ref: "#/components/schemas/WhatIfAnswer"
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
        - status
        - progress
        - error
        - runIds
    NewCluster:
      type: object
      properties:
        nodes:
          type: array
          items:
            $ref: "#/components/schemas/Node"
          minItems: 1
          maxItems: 10000
        distances:
          type: object
          properties:
            sameNode:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: Between workers of one node. Default 1.
            sameRack:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: Between nodes of one rack. Default 3.
            otherRack:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: Between racks. Default 6.
          additionalProperties: false
          description: The cost of one message. The three never decrease.
        pricePerGb:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The price of 10⁹ bytes between racks.
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people. It need not be unique.
        job:
          type: string
          minLength: 1
          maxLength: 256
          description: A stable name that groups everything about one job.
      required:
        - nodes
      additionalProperties: false
    ClusterItem:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            nodes:
              type: integer
            racks:
              type: integer
            slots:
              type: integer
          required:
            - nodes
            - racks
            - slots
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
    StoredCluster:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            nodes:
              type: integer
            racks:
              type: integer
            slots:
              type: integer
          required:
            - nodes
            - racks
            - slots
        nodes:
          type: array
          items:
            $ref: "#/components/schemas/Node"
          minItems: 1
          maxItems: 10000
        distances:
          type: object
          properties:
            sameNode:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: Between workers of one node. Default 1.
            sameRack:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: Between nodes of one rack. Default 3.
            otherRack:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: Between racks. Default 6.
          additionalProperties: false
          description: The cost of one message. The three never decrease.
        pricePerGb:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The price of 10⁹ bytes between racks.
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
        - nodes
    NewTopology:
      type: object
      properties:
        workers:
          type: integer
          minimum: 1
          description: "The most workers that the job may use. Default: every free slot."
        workerMemoryMb:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The most memory that the tasks of one worker may reserve.
        components:
          type: array
          items:
            $ref: "#/components/schemas/Component"
          maxItems: 200000
        streams:
          type: array
          items:
            $ref: "#/components/schemas/Stream"
          maxItems: 1000000
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people. It need not be unique.
        job:
          type: string
          minLength: 1
          maxLength: 256
          description: A stable name that groups everything about one job.
      required:
        - components
      additionalProperties: false
    TopologyItem:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            components:
              type: integer
            tasks:
              type: integer
            streams:
              type: integer
          required:
            - components
            - tasks
            - streams
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
    StoredTopology:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            components:
              type: integer
            tasks:
              type: integer
            streams:
              type: integer
          required:
            - components
            - tasks
            - streams
        workers:
          type: integer
          minimum: 1
          description: "The most workers that the job may use. Default: every free slot."
        workerMemoryMb:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The most memory that the tasks of one worker may reserve.
        components:
          type: array
          items:
            $ref: "#/components/schemas/Component"
          maxItems: 200000
        streams:
          type: array
          items:
            $ref: "#/components/schemas/Stream"
          maxItems: 1000000
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
        - components
    NewSnapshot:
      type: object
      properties:
        flows:
          type: array
          items:
            $ref: "#/components/schemas/Flow"
          maxItems: 1000000
        matrix:
          type: object
          properties:
            tasks:
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 264
              maxItems: 200000
            rates:
              type: array
              items:
                type: array
                items:
                  type: number
                  minimum: 0
                  maximum: 1000000000000000000
              description: A row for each sender and a column for each receiver, in the order of `tasks`.
            bytes:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: The mean size of a message.
          required:
            - tasks
            - rates
          additionalProperties: false
          description: Traffic between tasks in dense form.
        cpu:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1000000000000000000
          description: Observed cores per task, by task or component. A task's own entry wins.
        sourceRate:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: "Messages a second that entered the job while this was observed. Default: what its sources send."
        localAcker:
          type: string
          minLength: 1
          maxLength: 256
          description: The component that confirms messages to their source, if each source uses the tasks of it in its own
            worker. The prediction then has every ack follow its message's source.
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people. It need not be unique.
        job:
          type: string
          minLength: 1
          maxLength: 256
          description: A stable name that groups everything about one job.
      additionalProperties: false
    SnapshotItem:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            flows:
              type: integer
            rate:
              type: number
              description: Messages a second, over all flows.
          required:
            - flows
            - rate
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
    StoredSnapshot:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        job:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key that made it.
        summary:
          type: object
          properties:
            flows:
              type: integer
            rate:
              type: number
              description: Messages a second, over all flows.
          required:
            - flows
            - rate
        flows:
          type: array
          items:
            $ref: "#/components/schemas/Flow"
          maxItems: 1000000
        matrix:
          type: object
          properties:
            tasks:
              type: array
              items:
                type: string
                minLength: 1
                maxLength: 264
              maxItems: 200000
            rates:
              type: array
              items:
                type: array
                items:
                  type: number
                  minimum: 0
                  maximum: 1000000000000000000
              description: A row for each sender and a column for each receiver, in the order of `tasks`.
            bytes:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: The mean size of a message.
          required:
            - tasks
            - rates
          additionalProperties: false
          description: Traffic between tasks in dense form.
        cpu:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1000000000000000000
          description: Observed cores per task, by task or component. A task's own entry wins.
        sourceRate:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: "Messages a second that entered the job while this was observed. Default: what its sources send."
        localAcker:
          type: string
          minLength: 1
          maxLength: 256
          description: The component that confirms messages to their source, if each source uses the tasks of it in its own
            worker. The prediction then has every ack follow its message's source.
      required:
        - id
        - name
        - job
        - createdAt
        - createdBy
        - summary
    JobUpdate:
      type: object
      properties:
        id:
          type: string
          description: The name in its path.
        name:
          type:
            - string
            - "null"
        clusterName:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
        status:
          $ref: "#/components/schemas/JobStatus"
        reason:
          type: string
          description: Of the last decision.
        at:
          type: string
          format: date-time
          description: The time of the last decision.
        describedAt:
          type: string
          format: date-time
          description: The `at` of the last PUT.
        version:
          type: integer
        appliedVersion:
          type: integer
          description: 0 until one is applied.
        appliedAt:
          type:
            - string
            - "null"
          format: date-time
        advice:
          type:
            - string
            - "null"
          description: "Under `advise`: the run that Berth would apply."
        tasks:
          type: integer
        workers:
          type: integer
          description: Those that the assignment uses.
        nodes:
          type: integer
          description: Those that the assignment uses.
        latest:
          anyOf:
            - $ref: "#/components/schemas/JobPoint"
            - type: "null"
        events:
          type: array
          items:
            $ref: "#/components/schemas/JobEvent"
          description: What this write set off, oldest first.
        ignored:
          type:
            - string
            - "null"
          description: Why a late or repeated write changed nothing.
      required:
        - id
        - name
        - clusterName
        - createdAt
        - createdBy
        - status
        - reason
        - at
        - describedAt
        - version
        - appliedVersion
        - appliedAt
        - advice
        - tasks
        - workers
        - nodes
        - latest
        - events
        - ignored
    JobStatus:
      type: string
      enum:
        - steady
        - no-traffic
        - pending
        - trial
        - blocked
        - paused
        - advising
      description: "`pending`: the assignment is not yet confirmed. `trial`: it is being measured. `blocked`: the job needs a
        repair and has none."
    JobPoint:
      type: object
      properties:
        at:
          type: string
          format: date-time
        version:
          type: integer
          description: The version that was applied.
        rate:
          type: number
          description: Messages a second, over all flows.
        cost:
          type:
            - number
            - "null"
        imbalance:
          type:
            - number
            - "null"
        headroom:
          type:
            - number
            - "null"
        predictedThroughput:
          type:
            - number
            - "null"
          description: The most that the placement should sustain.
        measuredThroughput:
          type:
            - number
            - "null"
        measuredLatencyMs:
          type:
            - number
            - "null"
      required:
        - at
        - version
        - rate
        - cost
        - imbalance
        - headroom
        - predictedThroughput
        - measuredThroughput
        - measuredLatencyMs
      description: How the applied placement fared under one snapshot.
    JobEvent:
      type: object
      properties:
        sequence:
          type: integer
          description: Counts the job's events from 1.
        at:
          type: string
          format: date-time
        action:
          $ref: "#/components/schemas/JobAction"
        cause:
          $ref: "#/components/schemas/WaitCause"
        reason:
          type: string
        version:
          type: integer
          description: The version that it is about.
        run:
          type:
            - string
            - "null"
        moves:
          type: integer
        workersRestarted:
          type: integer
      required:
        - sequence
        - at
        - action
        - reason
        - version
        - run
    JobRequest:
      type: object
      properties:
        cluster:
          anyOf:
            - $ref: "#/components/schemas/Cluster"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored cluster.
        topology:
          anyOf:
            - $ref: "#/components/schemas/Topology"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored topology.
        constraints:
          type: array
          items:
            $ref: "#/components/schemas/Constraint"
          maxItems: 10000
        scheduler:
          $ref: "#/components/schemas/SchedulerId"
        options:
          $ref: "#/components/schemas/Options"
        calibration:
          type: object
          properties:
            costs:
              $ref: "#/components/schemas/Costs"
            throughput:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
            latency:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
          required:
            - costs
            - throughput
            - latency
          description: Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that
            steered it.
        policy:
          type: object
          properties:
            mode:
              type: string
              enum:
                - apply
                - advise
              description: Default `apply`. Under `advise` Berth never changes the assignment, and says what it would do.
            pausedUntil:
              type: string
              format: date-time
              description: Until then, Berth makes only repairs.
            cooldownSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: The least time from one placement to the next. Default 600.
            confirmSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: How long a gain, or a shift in traffic, must last. Default 300.
            reviewSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: How often Berth plans anew while traffic is steady. Default 600.
            maxChangesPerDay:
              type: integer
              minimum: 0
              maximum: 1000
              description: In any 24 hours. Repairs and rollbacks are free. Default 12.
            maxMoves:
              type: integer
              minimum: 0
              maximum: 1000000000
              description: The most tasks that one change may move. Repairs and rollbacks are free.
            maxRestarts:
              type: integer
              minimum: 0
              maximum: 1000000000
              description: The most workers that one change may restart, likewise.
            restartSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: How much work a worker loses when it restarts. Default 30.
            paybackSeconds:
              type: number
              minimum: 1
              maximum: 31536000
              description: How soon a gain must make up for that. Default 3600.
            repair:
              type: string
              enum:
                - replan
                - fewest-moves
                - fewest-restarts
              description: Under `replan`, the default, a repair also makes any change that is due. The others spare the tasks that
                still run, or their workers too.
            settleSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: How long a new placement gets to warm up unmeasured. Default 60.
            trialSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: How long it is then measured before it is judged. Default 120.
            tolerance:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: The share of its throughput that a change may lose. Default 0.1.
            windowSeconds:
              type: number
              exclusiveMinimum: 0
              minimum: 1e-30
              maximum: 3600
              description: How much of the workers' reports makes one snapshot. Default 60.
          additionalProperties: false
          description: Left out, the policy in force stays. `{}` restores the defaults.
        clusterName:
          type: string
          minLength: 1
          maxLength: 256
          description: The same for all jobs that share a cluster.
        aliases:
          type: object
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 264
          description: Other names that reports use for tasks. Several may stand for one task.
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: A name for people, which its runs get.
        current:
          type: array
          items:
            $ref: "#/components/schemas/Assignment"
          maxItems: 200000
          description: Where tasks run, if that is not the last placement that was applied.
        at:
          type: string
          format: date-time
          description: "When it happened. Default: now. A job's decisions depend on these times alone."
      required:
        - cluster
        - topology
      additionalProperties: false
    JobTraffic:
      type: object
      properties:
        traffic:
          anyOf:
            - $ref: "#/components/schemas/Snapshot"
            - type: string
              minLength: 1
              maxLength: 256
              description: The id of a stored snapshot.
        seconds:
          type: number
          minimum: 0.001
          maximum: 31536000
          description: How long it was observed for, up to `at`. Default 60.
        measured:
          $ref: "#/components/schemas/Measurement"
        at:
          type: string
          format: date-time
          description: "When it happened. Default: now. A job's decisions depend on these times alone."
      required:
        - traffic
      additionalProperties: false
    Measurement:
      type: object
      properties:
        throughput:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: The source rate that was measured, in messages a second.
        saturated:
          type: boolean
          description: True when the job could go no faster. Default false.
        latencyMs:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The mean at that rate. A saturated job’s is kept but not fitted.
        cores:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 1000000000000000000
          description: The CPU that the whole job used at that rate.
      required:
        - throughput
      additionalProperties: false
      description: How the job ran. Without it, Berth cannot roll a bad change back.
    JobAssignment:
      type: object
      properties:
        version:
          type: integer
          description: Rises when the placement changes, and only then. 0 before the first.
        action:
          $ref: "#/components/schemas/JobAction"
        assignments:
          type: array
          items:
            $ref: "#/components/schemas/TaskPlace"
        moves:
          type: array
          items:
            $ref: "#/components/schemas/Move"
          description: From the placement that was applied before it, in the order in which to make them.
        reason:
          type: string
        run:
          type:
            - string
            - "null"
          description: The run that planned it. Null for a placement that `current` gave.
      required:
        - version
        - action
        - assignments
        - moves
        - reason
        - run
      description: Where tasks should run now.
    TaskPlace:
      type: object
      properties:
        task:
          type: string
        node:
          type: string
        slot:
          type: integer
      required:
        - task
        - node
        - slot
    JobApplied:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          maximum: 1000000000
        at:
          type: string
          format: date-time
          description: "When it happened. Default: now. A job's decisions depend on these times alone."
      required:
        - version
      additionalProperties: false
    JobRejected:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          maximum: 1000000000
        at:
          type: string
          format: date-time
          description: "When it happened. Default: now. A job's decisions depend on these times alone."
        reason:
          type: string
          maxLength: 1000
          description: Why it could not be carried out, for the history.
      required:
        - version
      additionalProperties: false
    JobItem:
      type: object
      properties:
        id:
          type: string
          description: The name in its path.
        name:
          type:
            - string
            - "null"
        clusterName:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
        status:
          $ref: "#/components/schemas/JobStatus"
        reason:
          type: string
          description: Of the last decision.
        at:
          type: string
          format: date-time
          description: The time of the last decision.
        describedAt:
          type: string
          format: date-time
          description: The `at` of the last PUT.
        version:
          type: integer
        appliedVersion:
          type: integer
          description: 0 until one is applied.
        appliedAt:
          type:
            - string
            - "null"
          format: date-time
        advice:
          type:
            - string
            - "null"
          description: "Under `advise`: the run that Berth would apply."
        tasks:
          type: integer
        workers:
          type: integer
          description: Those that the assignment uses.
        nodes:
          type: integer
          description: Those that the assignment uses.
        latest:
          anyOf:
            - $ref: "#/components/schemas/JobPoint"
            - type: "null"
      required:
        - id
        - name
        - clusterName
        - createdAt
        - createdBy
        - status
        - reason
        - at
        - describedAt
        - version
        - appliedVersion
        - appliedAt
        - advice
        - tasks
        - workers
        - nodes
        - latest
    Job:
      type: object
      properties:
        id:
          type: string
          description: The name in its path.
        name:
          type:
            - string
            - "null"
        clusterName:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
        status:
          $ref: "#/components/schemas/JobStatus"
        reason:
          type: string
          description: Of the last decision.
        at:
          type: string
          format: date-time
          description: The time of the last decision.
        describedAt:
          type: string
          format: date-time
          description: The `at` of the last PUT.
        version:
          type: integer
        appliedVersion:
          type: integer
          description: 0 until one is applied.
        appliedAt:
          type:
            - string
            - "null"
          format: date-time
        advice:
          type:
            - string
            - "null"
          description: "Under `advise`: the run that Berth would apply."
        tasks:
          type: integer
        workers:
          type: integer
          description: Those that the assignment uses.
        nodes:
          type: integer
          description: Those that the assignment uses.
        latest:
          anyOf:
            - $ref: "#/components/schemas/JobPoint"
            - type: "null"
        description:
          $ref: "#/components/schemas/JobDescription"
      required:
        - id
        - name
        - clusterName
        - createdAt
        - createdBy
        - status
        - reason
        - at
        - describedAt
        - version
        - appliedVersion
        - appliedAt
        - advice
        - tasks
        - workers
        - nodes
        - latest
        - description
    JobDescription:
      type: object
      properties:
        cluster:
          $ref: "#/components/schemas/Cluster"
        topology:
          $ref: "#/components/schemas/Topology"
        constraints:
          type: array
          items:
            $ref: "#/components/schemas/Constraint"
          maxItems: 10000
        scheduler:
          $ref: "#/components/schemas/SchedulerId"
        options:
          $ref: "#/components/schemas/Options"
        calibration:
          type: object
          properties:
            costs:
              $ref: "#/components/schemas/Costs"
            throughput:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
            latency:
              type: object
              properties:
                observations:
                  type: integer
                  description: How many observations bear on this figure.
                spread:
                  type: number
                  exclusiveMinimum: 0
                  minimum: 1e-30
                  maximum: 1000000000000000000
                  description: The interval runs from the figure ÷ spread to the figure × spread.
                pastError:
                  type:
                    - object
                    - "null"
                  properties:
                    observations:
                      type: integer
                    median:
                      type: number
                      description: Of |predicted ÷ measured − 1|.
                    worst:
                      type: number
                  required:
                    - observations
                    - median
                    - worst
                  description: Of predictions made before anything was observed of their placement.
              required:
                - observations
                - spread
                - pastError
          required:
            - costs
            - throughput
            - latency
          description: Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that
            steered it.
        policy:
          type: object
          properties:
            mode:
              type: string
              enum:
                - apply
                - advise
              description: Default `apply`. Under `advise` Berth never changes the assignment, and says what it would do.
            pausedUntil:
              type: string
              format: date-time
              description: Until then, Berth makes only repairs.
            cooldownSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: The least time from one placement to the next. Default 600.
            confirmSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: How long a gain, or a shift in traffic, must last. Default 300.
            reviewSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: How often Berth plans anew while traffic is steady. Default 600.
            maxChangesPerDay:
              type: integer
              minimum: 0
              maximum: 1000
              description: In any 24 hours. Repairs and rollbacks are free. Default 12.
            maxMoves:
              type: integer
              minimum: 0
              maximum: 1000000000
              description: The most tasks that one change may move. Repairs and rollbacks are free.
            maxRestarts:
              type: integer
              minimum: 0
              maximum: 1000000000
              description: The most workers that one change may restart, likewise.
            restartSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: How much work a worker loses when it restarts. Default 30.
            paybackSeconds:
              type: number
              minimum: 1
              maximum: 31536000
              description: How soon a gain must make up for that. Default 3600.
            repair:
              type: string
              enum:
                - replan
                - fewest-moves
                - fewest-restarts
              description: Under `replan`, the default, a repair also makes any change that is due. The others spare the tasks that
                still run, or their workers too.
            settleSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: How long a new placement gets to warm up unmeasured. Default 60.
            trialSeconds:
              type: number
              minimum: 0
              maximum: 31536000
              description: How long it is then measured before it is judged. Default 120.
            tolerance:
              type: number
              minimum: 0
              maximum: 1000000000000000000
              description: The share of its throughput that a change may lose. Default 0.1.
            windowSeconds:
              type: number
              exclusiveMinimum: 0
              minimum: 1e-30
              maximum: 3600
              description: How much of the workers' reports makes one snapshot. Default 60.
          additionalProperties: false
          description: Left out, the policy in force stays. `{}` restores the defaults.
        clusterName:
          type: string
          minLength: 1
          maxLength: 256
          description: The same for all jobs that share a cluster.
        aliases:
          type: object
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 264
          description: Other names that reports use for tasks. Several may stand for one task.
      required:
        - cluster
        - topology
      additionalProperties: false
    JobSeries:
      type: object
      properties:
        points:
          type: array
          items:
            $ref: "#/components/schemas/JobPoint"
          description: Oldest first.
        changes:
          type: array
          items:
            $ref: "#/components/schemas/JobEvent"
          description: The events that were no decision to wait, oldest first.
      required:
        - points
        - changes
    Report:
      type: object
      properties:
        worker:
          type: string
          minLength: 1
          maxLength: 256
          description: Any name for the process.
        seconds:
          type: number
          minimum: 0.001
          maximum: 3600
          description: How long it counted for.
        end:
          type: integer
          minimum: 0
          description: "When it stopped, in milliseconds since 1970. Default: when the report arrives."
        at:
          type: string
          format: date-time
          description: In place of `end`, as RFC 3339. It may be any time, so that a recording can be replayed.
        tasks:
          type: array
          items:
            type: object
            properties:
              task:
                type: string
                minLength: 1
                maxLength: 264
              sent:
                type: array
                items:
                  type: object
                  properties:
                    to:
                      type: string
                      minLength: 1
                      maxLength: 264
                    messages:
                      type: number
                      minimum: 0
                      maximum: 1000000000000000000
                    bytes:
                      type: number
                      minimum: 0
                      maximum: 1000000000000000000
                      description: The mean size of a message.
                    routing:
                      type: string
                      enum:
                        - fixed
                        - local
                        - sticky
                      description: How the stream chooses its receiver. Default `fixed`.
                    within:
                      anyOf:
                        - type: string
                          enum:
                            - worker
                            - node
                            - rack
                        - type: array
                          items:
                            type: string
                            enum:
                              - worker
                              - node
                              - rack
                          minItems: 1
                          maxItems: 3
                      description: The block that a `sticky` sender keeps to, or several to try in turn, smallest first. Default `worker`.
                    uniform:
                      type: boolean
                      description: True when a `fixed` stream is known to treat all receivers alike.
                  required:
                    - to
                    - messages
                  additionalProperties: false
                maxItems: 1000000
                description: A receiver may repeat, once for each stream.
              cpuSeconds:
                type: number
                minimum: 0
                maximum: 1000000000000000000
              sourceMessages:
                type: number
                minimum: 0
                maximum: 1000000000000000000
                description: "For a source: the messages that it brought into the job."
              latency:
                type: object
                properties:
                  messages:
                    type: number
                    minimum: 0
                    maximum: 1000000000000000000
                  meanMs:
                    type: number
                    minimum: 0
                    maximum: 1000000000000000000
                required:
                  - messages
                  - meanMs
                additionalProperties: false
                description: "For a source: how many messages were timed to the end of their processing, and their mean."
              localAcker:
                type: string
                minLength: 1
                maxLength: 256
                description: "For a source that keeps its acks in its worker: the snapshot's `localAcker`."
            required:
              - task
            additionalProperties: false
          maxItems: 200000
          description: Every task of the worker, idle ones too.
        cpuSeconds:
          type: number
          minimum: 0
          maximum: 1000000000000000000
          description: Of the whole process. What its tasks do not account for is shared out.
      required:
        - worker
        - seconds
        - tasks
      additionalProperties: false
      description: What one worker counted in one interval. Counts are not cumulative.
    JobSnapshot:
      type: object
      properties:
        snapshot:
          type:
            - object
            - "null"
          properties:
            flows:
              type: array
              items:
                $ref: "#/components/schemas/Flow"
              maxItems: 1000000
            matrix:
              type: object
              properties:
                tasks:
                  type: array
                  items:
                    type: string
                    minLength: 1
                    maxLength: 264
                  maxItems: 200000
                rates:
                  type: array
                  items:
                    type: array
                    items:
                      type: number
                      minimum: 0
                      maximum: 1000000000000000000
                  description: A row for each sender and a column for each receiver, in the order of `tasks`.
                bytes:
                  type: number
                  minimum: 0
                  maximum: 1000000000000000000
                  description: The mean size of a message.
              required:
                - tasks
                - rates
              additionalProperties: false
              description: Traffic between tasks in dense form.
            cpu:
              type: object
              additionalProperties:
                type: number
                minimum: 0
                maximum: 1000000000000000000
              description: Observed cores per task, by task or component. A task's own entry wins.
            sourceRate:
              type: number
              exclusiveMinimum: 0
              minimum: 1e-30
              maximum: 1000000000000000000
              description: "Messages a second that entered the job while this was observed. Default: what its sources send."
            localAcker:
              type: string
              minLength: 1
              maxLength: 256
              description: The component that confirms messages to their source, if each source uses the tasks of it in its own
                worker. The prediction then has every ack follow its message's source.
          additionalProperties: false
          description: Null when no task of the topology reported in the window.
        reason:
          type: string
          description: Why `snapshot` is null.
        coverage:
          $ref: "#/components/schemas/Coverage"
        sourceRate:
          type:
            - number
            - "null"
          description: Messages a second that entered the job. Null when no source said.
        latencyMs:
          type:
            - number
            - "null"
        cores:
          type:
            - number
            - "null"
          description: The CPU that the whole job used.
        id:
          type:
            - string
            - "null"
          description: The stored snapshot's, to give as a run's `traffic`.
      required:
        - snapshot
        - coverage
        - sourceRate
        - latencyMs
        - cores
        - id
    Coverage:
      type: object
      properties:
        seconds:
          type: number
          description: From the start of the first report in the window to the end of the last.
        reports:
          type: integer
          description: 0 when the window is empty.
        workers:
          type: array
          items:
            type: string
          description: Those that reported.
        tasks:
          type: number
          description: The share of the topology's tasks that reported, from 0 to 1.
        time:
          type: number
          description: The share of `seconds` that the mean task covers, from 0 to 1.
        missingTasks:
          type: array
          items:
            type: string
          description: The first 100. They are taken to behave like their component.
        unknownTasks:
          type: array
          items:
            type: string
          description: The first 100 that the topology lacks. Their counts are left out.
      required:
        - seconds
        - reports
        - workers
        - tasks
        - time
        - missingTasks
        - unknownTasks
    MergeRequest:
      type: object
      properties:
        topology:
          type: object
          properties:
            workers:
              type: integer
              minimum: 1
              description: "The most workers that the job may use. Default: every free slot."
            workerMemoryMb:
              type: number
              exclusiveMinimum: 0
              minimum: 1e-30
              maximum: 1000000000000000000
              description: The most memory that the tasks of one worker may reserve.
            components:
              type: array
              items:
                $ref: "#/components/schemas/Component"
              maxItems: 200000
            streams:
              type: array
              items:
                $ref: "#/components/schemas/Stream"
              maxItems: 1000000
          required:
            - components
          additionalProperties: false
          description: Names the tasks of each component, in the order that shares will follow.
        aliases:
          type: object
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 264
          description: Other names that reports use for tasks. Several may stand for one task.
        windowSeconds:
          type: number
          exclusiveMinimum: 0
          minimum: 1e-30
          maximum: 3600
          description: Only reports that lie wholly within it count. Default 60, and then one of over 30 s need only end in it.
        until:
          type: integer
          minimum: 0
          description: "The end of the window. Default: now."
      required:
        - topology
      additionalProperties: false
    CreatedKey:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        tenant:
          type: string
        scopes:
          type: array
          items:
            $ref: "#/components/schemas/Scope"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
        revokedAt:
          type:
            - string
            - "null"
          format: date-time
        secret:
          type:
            - string
            - "null"
          description: "Shown this once: Berth keeps only its hash. Null in a replayed answer."
      required:
        - id
        - name
        - tenant
        - scopes
        - createdAt
        - createdBy
        - revokedAt
        - secret
    Scope:
      type: string
      enum:
        - read
        - report
        - write
        - admin
      description: "`read` gets and lists. `report` sends measurements. `write` does both, and plans, stores and deletes.
        `admin` does all of that, and manages the tenant's keys and webhooks."
    NewKey:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 256
          description: Who or what will use it.
        scopes:
          type: array
          items:
            $ref: "#/components/schemas/Scope"
          minItems: 1
          maxItems: 4
      required:
        - name
        - scopes
      additionalProperties: false
    Key:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        tenant:
          type: string
        scopes:
          type: array
          items:
            $ref: "#/components/schemas/Scope"
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
        revokedAt:
          type:
            - string
            - "null"
          format: date-time
      required:
        - id
        - name
        - tenant
        - scopes
        - createdAt
        - createdBy
        - revokedAt
    CallerInfo:
      type: object
      properties:
        tenant:
          type: string
        scopes:
          type: array
          items:
            $ref: "#/components/schemas/Scope"
        key:
          anyOf:
            - $ref: "#/components/schemas/Key"
            - type: "null"
          description: Null where Berth serves without keys.
      required:
        - tenant
        - scopes
        - key
    Change:
      type: object
      properties:
        id:
          type: string
        action:
          type: string
          description: The id of the operation, such as `createRun`.
        subject:
          type: string
          description: The id of what was made, changed or deleted.
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
          description: The id of the API key. Null without keys, and for `berth keys`.
      required:
        - id
        - action
        - subject
        - createdAt
        - createdBy
    CreatedWebhook:
      type: object
      properties:
        id:
          type: string
        url:
          type: string
        job:
          type:
            - string
            - "null"
        events:
          type: array
          items:
            $ref: "#/components/schemas/WebhookTopic"
          description: Empty once its target has answered 410, which disables it.
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
        secret:
          type: string
          description: Signs each delivery, as Standard Webhooks lays out. Shown only in this answer.
      required:
        - id
        - url
        - job
        - events
        - createdAt
        - createdBy
        - secret
    WebhookTopic:
      type: string
      enum:
        - run.ended
        - job.changed
        - job.advised
      description: A queued run has ended; Berth has given a job a new assignment; or, under `advise`, it would have.
    NewWebhook:
      type: object
      properties:
        url:
          type: string
          minLength: 1
          maxLength: 2000
          description: An http or https address, on a host that the operator allows.
        job:
          type: string
          minLength: 1
          maxLength: 256
          description: "Only the runs and decisions of this job. Default: all of the tenant’s."
        events:
          type: array
          items:
            $ref: "#/components/schemas/WebhookTopic"
          minItems: 1
          maxItems: 3
          description: "What to be told of. Default: `run.ended`."
      required:
        - url
      additionalProperties: false
    Webhook:
      type: object
      properties:
        id:
          type: string
        url:
          type: string
        job:
          type:
            - string
            - "null"
        events:
          type: array
          items:
            $ref: "#/components/schemas/WebhookTopic"
          description: Empty once its target has answered 410, which disables it.
        createdAt:
          type: string
          format: date-time
        createdBy:
          type:
            - string
            - "null"
      required:
        - id
        - url
        - job
        - events
        - createdAt
        - createdBy
    Delivery:
      type: object
      properties:
        webhook:
          type: string
        status:
          type: string
          enum:
            - pending
            - delivered
            - failed
        attempts:
          type: integer
        nextAttemptAt:
          type:
            - string
            - "null"
          format: date-time
        lastResult:
          type:
            - string
            - "null"
          description: The status that the target answered, or why it gave none.
      required:
        - webhook
        - status
        - attempts
        - nextAttemptAt
        - lastResult
    SchedulerList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/SchedulerInfo"
      required:
        - items
    SchedulerInfo:
      type: object
      properties:
        id:
          $ref: "#/components/schemas/SchedulerId"
        name:
          type: string
        summary:
          type: string
        citation:
          type:
            - string
            - "null"
          description: Where it was published. Null for Berth's own.
        aspects:
          type: object
          properties:
            resourceAware:
              type: boolean
              description: Its own rule weighs nodes' CPU or memory.
            trafficAware:
              type: boolean
              description: It reads observed traffic.
            dynamic:
              type: boolean
              description: It plans from what is measured while the job runs.
            heterogeneous:
              type: boolean
              description: It tells strong nodes from weak ones.
            selfAdaptive:
              type: boolean
              description: As published, it decides by itself when to plan again.
            topologyAware:
              type: boolean
              description: It reads the job's streams.
            networkAware:
              type: boolean
              description: It tells near nodes from far ones.
          required:
            - resourceAware
            - trafficAware
            - dynamic
            - heterogeneous
            - selfAdaptive
            - topologyAware
            - networkAware
          description: The seven aspects on which stream schedulers are commonly compared.
        parameters:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
                description: Its key in `options.parameters`.
              description:
                type: string
              default:
                anyOf:
                  - type: string
                  - type: number
                  - type: "null"
                description: Null when it depends on the request.
            required:
              - name
              - description
              - default
        unsupported:
          type: object
          properties:
            options:
              type: array
              items:
                type: string
              description: Keys of `options`. `placement` stands for the value `pack`, and `goal` for any but `traffic`.
            constraints:
              type: array
              items:
                type: string
              description: Types of constraint.
          required:
            - options
            - constraints
          description: What it cannot honour. A request that has one of these is refused.
      required:
        - id
        - name
        - summary
        - citation
        - aspects
        - parameters
        - unsupported
    ServiceLimits:
      type: object
      properties:
        bodyBytes:
          type: integer
          description: A request body, both as sent and after gzip. Stored inputs that it names count too.
        bytesInHand:
          type: integer
          description: All bodies and unread answers that one process or isolate holds. A tenant's may take about half.
        nesting:
          type: integer
          description: How deep arrays and objects may nest.
        tasks:
          type: integer
        flows:
          type: integer
        nodes:
          type: integer
        memoryMb:
          type: integer
          description: The memory that one computation may need.
        seconds:
          type: integer
          description: The time that one computation may take.
        inlineSize:
          type:
            - integer
            - "null"
          description: "A run with more tasks plus flows than this is queued, even if not asked to be. Null: none is."
        queueDepth:
          type: integer
          description: A tenant's unfinished runs, and its requests that wait for a planning thread.
        jobs:
          type: integer
          description: A tenant's registered jobs.
        requestsPerMinute:
          type:
            - integer
            - "null"
          description: "For each API key. Null: no limit."
      required:
        - bodyBytes
        - bytesInHand
        - nesting
        - tasks
        - flows
        - nodes
        - memoryMb
        - seconds
        - inlineSize
        - queueDepth
        - jobs
        - requestsPerMinute
  parameters: {}
paths:
  /v1/runs:
    post:
      operationId: createRun
      tags:
        - Runs
      summary: Plan a placement
      description: The run is on disk before the answer is sent. A request that is refused stores nothing.
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
            description: "`respond-async` queues the run. With `wait=SECONDS` too, it is a 201 if it ends by then."
          required: false
          description: "`respond-async` queues the run. With `wait=SECONDS` too, it is a 201 if it ends by then."
          name: Prefer
          in: header
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              job: word-count
              cluster:
                nodes:
                  - id: a
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
                  - id: b
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
              topology:
                workers: 2
                components:
                  - id: spout
                    parallelism: 2
                  - id: split
                    parallelism: 2
                  - id: count
                    parallelism: 2
                streams:
                  - from: spout
                    to: split
                    grouping: shuffle
                  - from: split
                    to: count
                    grouping: fields
              traffic:
                flows:
                  - from: spout
                    to: split
                    rate: 1000
                    bytes: 200
                    routing: local
                  - from: split
                    to: count
                    rate: 8000
                    bytes: 20
                cpu:
                  spout: 0.1
                  split: 0.4
                  count: 0.3
            schema:
              $ref: "#/components/schemas/RunRequest"
      responses:
        "201":
          description: The run, with its plan.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
        "202":
          description: The run is queued. `Location` says where to follow it.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listRuns
      tags:
        - Runs
      summary: List runs
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this text in their name or job. The letters A to Z match in either case.
          required: false
          description: Only those with this text in their name or job. The letters A to Z match in either case.
          name: search
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this name.
          required: false
          description: Only those with this name.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those of this job.
          required: false
          description: Only those of this job.
          name: job
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made at or after this time.
          required: false
          description: Only those made at or after this time.
          name: since
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made before this time.
          required: false
          description: Only those made before this time.
          name: before
          in: query
        - schema:
            $ref: "#/components/schemas/RunStatus"
          required: false
          name: status
          in: query
        - schema:
            $ref: "#/components/schemas/SchedulerId"
          required: false
          name: scheduler
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only the runs of this batch.
          required: false
          description: Only the runs of this batch.
          name: batch
          in: query
      responses:
        "200":
          description: A page of runs, without their plans.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/RunItem"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/runs/{id}:
    get:
      operationId: getRun
      tags:
        - Runs
      summary: Get a run, or wait for it
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: integer
            minimum: 0
            maximum: 60
            description: Seconds to hold the answer back until the run has ended.
          required: false
          description: Seconds to hold the answer back until the run has ended.
          name: wait
          in: query
      responses:
        "200":
          description: The run.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    delete:
      operationId: deleteRun
      tags:
        - Runs
      summary: Delete a run
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "204":
          description: It is deleted, and stopped if it was being planned.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/runs/{id}/plan:
    get:
      operationId: getPlan
      tags:
        - Runs
      summary: Get a run's plan
      description: As JSON, CSV, a Graphviz drawing, a METIS partition or an Open MPI rankfile, by `format` or `Accept`.
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            enum:
              - json
              - csv
              - dot
              - metis
              - rankfile
            description: It wins over `Accept`. Default `json`.
          required: false
          description: It wins over `Accept`. Default `json`.
          name: format
          in: query
      responses:
        "200":
          description: The plan.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Plan"
            text/csv:
              schema:
                type: string
            text/vnd.graphviz:
              schema:
                type: string
            text/x-metis-partition:
              schema:
                type: string
            text/x-rankfile:
              schema:
                type: string
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/runs/{id}/request:
    get:
      operationId: getRunRequest
      tags:
        - Runs
      summary: Get what a run was planned from
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The request, with every input inline. It can be sent again.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunRequest"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/runs/{id}/cancel:
    post:
      operationId: cancelRun
      tags:
        - Runs
      summary: Cancel a run
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      responses:
        "200":
          description: The run is cancelled, now or from before.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/runs/{id}/observations:
    post:
      operationId: createObservation
      tags:
        - Runs
      summary: Say what was measured after a run's verdict was followed
      description: Later predictions for the run's `job` learn from it. Without a `job` it is only kept.
      security:
        - apiKey:
            - report
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              throughput: 12000
              latencyMs: 6.5
              cores: 3.1
            schema:
              $ref: "#/components/schemas/Observation"
      responses:
        "201":
          description: It is stored, with what had been predicted.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredObservation"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listObservations
      tags:
        - Runs
      summary: List a run's observations
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
      responses:
        "200":
          description: A page of observations.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/StoredObservation"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/calibration:
    get:
      operationId: getCalibration
      tags:
        - Jobs
      summary: Get a job's fitted costs and past error
      description: "`id` is the job's name."
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: "`calibration` is null until an observation has taught something."
          content:
            application/json:
              schema:
                type: object
                properties:
                  calibration:
                    anyOf:
                      - $ref: "#/components/schemas/Calibration"
                      - type: "null"
                required:
                  - calibration
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/observations:
    delete:
      operationId: deleteObservations
      tags:
        - Jobs
      summary: Delete a job's observations
      description: "`id` is the job's name. Use it after wrong measurements, or when the job's code has changed."
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "204":
          description: Predictions for the job use the default costs again.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/evaluations:
    post:
      operationId: evaluatePlacement
      tags:
        - Evaluations
      summary: Measure a placement of your own
      description: Takes the request of a run, with `assignments`. Nothing is stored.
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              cluster:
                nodes:
                  - id: a
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
                  - id: b
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
              topology:
                workers: 2
                components:
                  - id: spout
                    parallelism: 2
                  - id: split
                    parallelism: 2
                  - id: count
                    parallelism: 2
                streams:
                  - from: spout
                    to: split
                    grouping: shuffle
                  - from: split
                    to: count
                    grouping: fields
              traffic:
                flows:
                  - from: spout
                    to: split
                    rate: 1000
                    bytes: 200
                    routing: local
                  - from: split
                    to: count
                    rate: 8000
                    bytes: 20
                cpu:
                  spout: 0.1
                  split: 0.4
                  count: 0.3
              assignments:
                - task: spout:0
                  node: a
                  slot: 0
                - task: spout:1
                  node: a
                  slot: 0
                - task: split:0
                  node: a
                  slot: 0
                - task: split:1
                  node: b
                  slot: 0
                - task: count:0
                  node: b
                  slot: 0
                - task: count:1
                  node: b
                  slot: 0
            schema:
              $ref: "#/components/schemas/NewEvaluation"
      responses:
        "200":
          description: Its metrics, its prediction, and the limits that it breaks.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Evaluation"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/evaluations/round-robin:
    post:
      operationId: evaluateRoundRobin
      tags:
        - Evaluations
      summary: Measure round robin on a request
      description: The placement of the scheduler `even`. What `even` cannot honour is left out of its request, and a hard
        constraint that it then breaks is listed in `violations`. Nothing is stored.
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              cluster:
                nodes:
                  - id: a
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
                  - id: b
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
              topology:
                workers: 2
                components:
                  - id: spout
                    parallelism: 2
                  - id: split
                    parallelism: 2
                  - id: count
                    parallelism: 2
                streams:
                  - from: spout
                    to: split
                    grouping: shuffle
                  - from: split
                    to: count
                    grouping: fields
              traffic:
                flows:
                  - from: spout
                    to: split
                    rate: 1000
                    bytes: 200
                    routing: local
                  - from: split
                    to: count
                    rate: 8000
                    bytes: 20
                cpu:
                  spout: 0.1
                  split: 0.4
                  count: 0.3
            schema:
              $ref: "#/components/schemas/RunRequest"
      responses:
        "200":
          description: The placement, with its metrics and its prediction.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Evaluation"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/runs/{id}/round-robin:
    get:
      operationId: getRunRoundRobin
      tags:
        - Runs
      summary: Measure round robin on a run's request
      description: The placement of the scheduler `even`. What `even` cannot honour is left out of its request, and a hard
        constraint that it then breaks is listed in `violations`. Nothing is stored.
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The placement, with its metrics and its prediction.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Evaluation"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "413":
          $ref: "#/components/responses/TooLarge"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/comparisons:
    post:
      operationId: createComparison
      tags:
        - Comparisons
      summary: Compare schedulers on one job
      description: Runs each scheduler on the same input, and ranks their plans beside `current`. One that fails does not fail
        the rest.
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              cluster:
                nodes:
                  - id: a
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
                  - id: b
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
              topology:
                workers: 2
                components:
                  - id: spout
                    parallelism: 2
                  - id: split
                    parallelism: 2
                  - id: count
                    parallelism: 2
                streams:
                  - from: spout
                    to: split
                    grouping: shuffle
                  - from: split
                    to: count
                    grouping: fields
              traffic:
                flows:
                  - from: spout
                    to: split
                    rate: 1000
                    bytes: 200
                    routing: local
                  - from: split
                    to: count
                    rate: 8000
                    bytes: 20
                cpu:
                  spout: 0.1
                  split: 0.4
                  count: 0.3
              current:
                - task: spout:0
                  node: a
                  slot: 0
                - task: spout:1
                  node: a
                  slot: 0
                - task: split:0
                  node: a
                  slot: 0
                - task: split:1
                  node: b
                  slot: 0
                - task: count:0
                  node: b
                  slot: 0
                - task: count:1
                  node: b
                  slot: 0
              schedulers:
                - auto
                - even
                - bss
            schema:
              $ref: "#/components/schemas/NewComparison"
      responses:
        "201":
          description: The ranked table, which is stored.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Comparison"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listComparisons
      tags:
        - Comparisons
      summary: List comparisons
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this text in their name or job. The letters A to Z match in either case.
          required: false
          description: Only those with this text in their name or job. The letters A to Z match in either case.
          name: search
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this name.
          required: false
          description: Only those with this name.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those of this job.
          required: false
          description: Only those of this job.
          name: job
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made at or after this time.
          required: false
          description: Only those made at or after this time.
          name: since
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made before this time.
          required: false
          description: Only those made before this time.
          name: before
          in: query
      responses:
        "200":
          description: A page of comparisons, without their content.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/ComparisonItem"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/comparisons/{id}:
    get:
      operationId: getComparison
      tags:
        - Comparisons
      summary: Get one comparison
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The comparison.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Comparison"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    delete:
      operationId: deleteComparison
      tags:
        - Comparisons
      summary: Delete one comparison
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "204":
          description: It is deleted. No run is changed by that.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/comparisons/{id}/request:
    get:
      operationId: getComparisonRequest
      tags:
        - Comparisons
      summary: Get what a comparison was made from
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The request, with every input inline. It can be sent again.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NewComparison"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/advice:
    post:
      operationId: createAdvice
      tags:
        - Advice
      summary: Find the bottleneck and size a job
      description: Gives the parallelism of each component for a target rate, the workers and nodes needed, and a plan.
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              targetRate: 3000
              topology:
                components:
                  - id: spout
                    parallelism: 2
                  - id: split
                    parallelism: 2
                streams:
                  - from: spout
                    to: split
              load:
                - id: spout
                  rate: 1000
                  busy: 0.15
                  backPressured: 0.7
                - id: split
                  rate: 1000
                  busy: 0.98
              cluster:
                nodes:
                  - id: a
                    slots: 4
            schema:
              $ref: "#/components/schemas/NewAdvice"
      responses:
        "201":
          description: The advice, which is stored.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredAdvice"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listAdvice
      tags:
        - Advice
      summary: List advice
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this text in their name or job. The letters A to Z match in either case.
          required: false
          description: Only those with this text in their name or job. The letters A to Z match in either case.
          name: search
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this name.
          required: false
          description: Only those with this name.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those of this job.
          required: false
          description: Only those of this job.
          name: job
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made at or after this time.
          required: false
          description: Only those made at or after this time.
          name: since
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made before this time.
          required: false
          description: Only those made before this time.
          name: before
          in: query
      responses:
        "200":
          description: A page of advice, without their content.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/AdviceItem"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/advice/{id}:
    get:
      operationId: getAdvice
      tags:
        - Advice
      summary: Get one advice
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The advice.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredAdvice"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    delete:
      operationId: deleteAdvice
      tags:
        - Advice
      summary: Delete one advice
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "204":
          description: It is deleted. No run is changed by that.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/timetables:
    post:
      operationId: createTimetable
      tags:
        - Timetables
      summary: Share workers between jobs over time
      description: Says who runs where and when, and what each switch costs. To replan, send `now` and each job's `state`.
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              workers:
                - id: tm1
                  slots: 4
              jobs:
                - id: backfill
                  backlog: 6000000
                  processingRate: 10000
                  slots: 4
                  stateMb: 400
                - id: fraud
                  priority: 5
                  arrival: 20
                  backlog: 200000
                  processingRate: 5000
                  slots: 2
              snapshotMbPerSecond: 100
              restoreMbPerSecond: 200
            schema:
              $ref: "#/components/schemas/NewTimetable"
      responses:
        "201":
          description: The timetable, which is stored.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredTimetable"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listTimetables
      tags:
        - Timetables
      summary: List timetables
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this text in their name or job. The letters A to Z match in either case.
          required: false
          description: Only those with this text in their name or job. The letters A to Z match in either case.
          name: search
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this name.
          required: false
          description: Only those with this name.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those of this job.
          required: false
          description: Only those of this job.
          name: job
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made at or after this time.
          required: false
          description: Only those made at or after this time.
          name: since
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made before this time.
          required: false
          description: Only those made before this time.
          name: before
          in: query
      responses:
        "200":
          description: A page of timetables, without their content.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/TimetableItem"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/timetables/{id}:
    get:
      operationId: getTimetable
      tags:
        - Timetables
      summary: Get one timetable
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The timetable.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredTimetable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    delete:
      operationId: deleteTimetable
      tags:
        - Timetables
      summary: Delete one timetable
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "204":
          description: It is deleted. No run is changed by that.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/batches:
    post:
      operationId: createBatch
      tags:
        - Batches
      summary: Plan many jobs on one cluster
      description: Each job gets a run, and is planned, judged and predicted beside all the others. Those that ask for `pack`
        or the goal `price` are consolidated together. A job that does not fit fails alone. An invalid job refuses the
        whole batch.
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
            description: "`respond-async` queues the batch. With `wait=SECONDS` too, it is a 201 if it is planned by then."
          required: false
          description: "`respond-async` queues the batch. With `wait=SECONDS` too, it is a 201 if it is planned by then."
          name: Prefer
          in: header
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              cluster:
                nodes:
                  - id: a
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
                  - id: b
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
              jobs:
                - name: reports
                  topology:
                    workers: 2
                    components:
                      - id: spout
                        parallelism: 2
                      - id: split
                        parallelism: 2
                      - id: count
                        parallelism: 2
                    streams:
                      - from: spout
                        to: split
                        grouping: shuffle
                      - from: split
                        to: count
                        grouping: fields
                - name: alerts
                  topology:
                    workers: 2
                    components:
                      - id: spout
                        parallelism: 2
                      - id: split
                        parallelism: 2
                      - id: count
                        parallelism: 2
                    streams:
                      - from: spout
                        to: split
                        grouping: shuffle
                      - from: split
                        to: count
                        grouping: fields
                  traffic:
                    flows:
                      - from: spout
                        to: split
                        rate: 1000
                        bytes: 200
                        routing: local
                      - from: split
                        to: count
                        rate: 8000
                        bytes: 20
                    cpu:
                      spout: 0.1
                      split: 0.4
                      count: 0.3
                  priority: 1
            schema:
              $ref: "#/components/schemas/BatchRequest"
      responses:
        "201":
          description: The batch, with its runs.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Batch"
        "202":
          description: The batch is queued, and has no runs yet. `Location` says where to follow it.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Batch"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listBatches
      tags:
        - Batches
      summary: List batches
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this text in their name or job. The letters A to Z match in either case.
          required: false
          description: Only those with this text in their name or job. The letters A to Z match in either case.
          name: search
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this name.
          required: false
          description: Only those with this name.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those of this job.
          required: false
          description: Only those of this job.
          name: job
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made at or after this time.
          required: false
          description: Only those made at or after this time.
          name: since
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made before this time.
          required: false
          description: Only those made before this time.
          name: before
          in: query
      responses:
        "200":
          description: A page of batches, without their content.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/BatchItem"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/batches/{id}:
    get:
      operationId: getBatch
      tags:
        - Batches
      summary: Get a batch, or wait for it
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: integer
            minimum: 0
            maximum: 60
            description: Seconds to hold the answer back until the run has ended.
          required: false
          description: Seconds to hold the answer back until the run has ended.
          name: wait
          in: query
      responses:
        "200":
          description: The batch.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredBatch"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    delete:
      operationId: deleteBatch
      tags:
        - Batches
      summary: Delete one batch
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "204":
          description: It is deleted, and stopped if it was being planned. No run is changed by that.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/batches/{id}/request:
    get:
      operationId: getBatchRequest
      tags:
        - Batches
      summary: Get what a batch was made from
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The request, with every input inline. It can be sent again.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BatchRequest"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/batches/{id}/cancel:
    post:
      operationId: cancelBatch
      tags:
        - Batches
      summary: Cancel a queued batch
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      responses:
        "200":
          description: The batch is cancelled, now or from before.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredBatch"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/clusters:
    post:
      operationId: createCluster
      tags:
        - Clusters
      summary: Store a cluster
      description: A run may then give its id as `cluster`. It never changes. The body may also be a table of nodes, YAML, or
        Storm UI's supervisor summary.
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
            enum:
              - auto
              - json
              - yaml
              - csv
              - storm-ui
              - hostfile
            description: The file's format. `auto` tells it from the content.
          required: false
          description: The file's format. `auto` tells it from the content.
          name: format
          in: query
        - schema:
            type: string
            maxLength: 40
            description: "The file's character encoding, such as shift_jis or windows-1251. Default: Unicode, or else Windows-1252."
          required: false
          description: "The file's character encoding, such as shift_jis or windows-1251. Default: Unicode, or else Windows-1252."
          name: encoding
          in: query
        - schema:
            type: string
            enum:
              - point
              - comma
            description: The decimal mark of a table, where a number such as 1,234 could be read both ways.
          required: false
          description: The decimal mark of a table, where a number such as 1,234 could be read both ways.
          name: decimal
          in: query
        - schema:
            type: boolean
            description: Treat as free what the file shows to be in use.
          required: false
          description: Treat as free what the file shows to be in use.
          name: ignoreUsed
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: A name for people. It need not be unique.
          required: false
          description: A name for people. It need not be unique.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: A stable name that groups everything about one job.
          required: false
          description: A stable name that groups everything about one job.
          name: job
          in: query
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              nodes:
                - id: a
                  slots: 2
                  cores: 4
                  memoryMb: 8192
                  networkMbps: 1000
                - id: b
                  slots: 2
                  cores: 4
                  memoryMb: 8192
                  networkMbps: 1000
            schema:
              $ref: "#/components/schemas/NewCluster"
          text/csv:
            schema:
              type: string
          text/tab-separated-values:
            schema:
              type: string
          application/yaml:
            schema:
              type: string
          text/plain:
            schema:
              type: string
          application/octet-stream:
            schema:
              type: string
          application/gzip:
            schema:
              type: string
      responses:
        "201":
          description: It is stored.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  name:
                    type:
                      - string
                      - "null"
                  job:
                    type:
                      - string
                      - "null"
                  createdAt:
                    type: string
                    format: date-time
                  createdBy:
                    type:
                      - string
                      - "null"
                    description: The id of the API key that made it.
                  summary:
                    type: object
                    properties:
                      nodes:
                        type: integer
                      racks:
                        type: integer
                      slots:
                        type: integer
                    required:
                      - nodes
                      - racks
                      - slots
                  format:
                    type: string
                    description: The format that a file was read as.
                  warnings:
                    type: array
                    items:
                      $ref: "#/components/schemas/Warning"
                    description: What had to be assumed about a file, or left out of it.
                required:
                  - id
                  - name
                  - job
                  - createdAt
                  - createdBy
                  - summary
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listClusters
      tags:
        - Clusters
      summary: List clusters
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this text in their name or job. The letters A to Z match in either case.
          required: false
          description: Only those with this text in their name or job. The letters A to Z match in either case.
          name: search
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this name.
          required: false
          description: Only those with this name.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those of this job.
          required: false
          description: Only those of this job.
          name: job
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made at or after this time.
          required: false
          description: Only those made at or after this time.
          name: since
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made before this time.
          required: false
          description: Only those made before this time.
          name: before
          in: query
      responses:
        "200":
          description: A page of clusters, without their content.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/ClusterItem"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/clusters/{id}:
    get:
      operationId: getCluster
      tags:
        - Clusters
      summary: Get one cluster
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The cluster.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredCluster"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    delete:
      operationId: deleteCluster
      tags:
        - Clusters
      summary: Delete one cluster
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "204":
          description: It is deleted. No run is changed by that.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/topologies:
    post:
      operationId: createTopology
      tags:
        - Topologies
      summary: Store a topology
      description: A run may then give its id as `topology`. It never changes. The body may also be YAML, Storm Flux, or Storm
        UI's JSON.
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
            enum:
              - auto
              - json
              - yaml
              - flux
              - storm-ui
            description: The file's format. `auto` tells it from the content.
          required: false
          description: The file's format. `auto` tells it from the content.
          name: format
          in: query
        - schema:
            type: string
            maxLength: 40
            description: "The file's character encoding, such as shift_jis or windows-1251. Default: Unicode, or else Windows-1252."
          required: false
          description: "The file's character encoding, such as shift_jis or windows-1251. Default: Unicode, or else Windows-1252."
          name: encoding
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: A name for people. It need not be unique.
          required: false
          description: A name for people. It need not be unique.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: A stable name that groups everything about one job.
          required: false
          description: A stable name that groups everything about one job.
          name: job
          in: query
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              workers: 2
              components:
                - id: spout
                  parallelism: 2
                - id: split
                  parallelism: 2
                - id: count
                  parallelism: 2
              streams:
                - from: spout
                  to: split
                  grouping: shuffle
                - from: split
                  to: count
                  grouping: fields
            schema:
              $ref: "#/components/schemas/NewTopology"
          application/yaml:
            schema:
              type: string
          text/plain:
            schema:
              type: string
          application/octet-stream:
            schema:
              type: string
          application/gzip:
            schema:
              type: string
      responses:
        "201":
          description: It is stored.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  name:
                    type:
                      - string
                      - "null"
                  job:
                    type:
                      - string
                      - "null"
                  createdAt:
                    type: string
                    format: date-time
                  createdBy:
                    type:
                      - string
                      - "null"
                    description: The id of the API key that made it.
                  summary:
                    type: object
                    properties:
                      components:
                        type: integer
                      tasks:
                        type: integer
                      streams:
                        type: integer
                    required:
                      - components
                      - tasks
                      - streams
                  format:
                    type: string
                    description: The format that a file was read as.
                  warnings:
                    type: array
                    items:
                      $ref: "#/components/schemas/Warning"
                    description: What had to be assumed about a file, or left out of it.
                required:
                  - id
                  - name
                  - job
                  - createdAt
                  - createdBy
                  - summary
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listTopologies
      tags:
        - Topologies
      summary: List topologies
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this text in their name or job. The letters A to Z match in either case.
          required: false
          description: Only those with this text in their name or job. The letters A to Z match in either case.
          name: search
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this name.
          required: false
          description: Only those with this name.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those of this job.
          required: false
          description: Only those of this job.
          name: job
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made at or after this time.
          required: false
          description: Only those made at or after this time.
          name: since
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made before this time.
          required: false
          description: Only those made before this time.
          name: before
          in: query
      responses:
        "200":
          description: A page of topologies, without their content.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/TopologyItem"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/topologies/{id}:
    get:
      operationId: getTopology
      tags:
        - Topologies
      summary: Get one topology
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The topology.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredTopology"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    delete:
      operationId: deleteTopology
      tags:
        - Topologies
      summary: Delete one topology
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "204":
          description: It is deleted. No run is changed by that.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/snapshots:
    post:
      operationId: createSnapshot
      tags:
        - Snapshots
      summary: Store a snapshot of traffic
      description: A run may then give its id as `traffic`. It never changes. The body may also be a table, YAML, or a
        Prometheus, Jaeger, METIS or Matrix Market file.
      security:
        - apiKey:
            - report
        - {}
      parameters:
        - schema:
            type: string
            enum:
              - auto
              - json
              - yaml
              - csv
              - edges
              - matrix
              - prometheus
              - jaeger
              - metis
              - matrix-market
              - open-mpi
            description: The file's format. `auto` tells it from the content. `csv` is either kind of table, `edges` or `matrix`.
          required: false
          description: The file's format. `auto` tells it from the content. `csv` is either kind of table, `edges` or `matrix`.
          name: format
          in: query
        - schema:
            type: string
            maxLength: 40
            description: "The file's character encoding, such as shift_jis or windows-1251. Default: Unicode, or else Windows-1252."
          required: false
          description: "The file's character encoding, such as shift_jis or windows-1251. Default: Unicode, or else Windows-1252."
          name: encoding
          in: query
        - schema:
            type: string
            enum:
              - point
              - comma
            description: The decimal mark of a table, where a number such as 1,234 could be read both ways.
          required: false
          description: The decimal mark of a table, where a number such as 1,234 could be read both ways.
          name: decimal
          in: query
        - schema:
            type: number
            minimum: 0.000001
            maximum: 10000000000
            description: The time that the counts in the file cover. They are divided by it.
          required: false
          description: The time that the counts in the file cover. They are divided by it.
          name: seconds
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: The column that names the sender, or its Prometheus labels, with commas between.
          required: false
          description: The column that names the sender, or its Prometheus labels, with commas between.
          name: from
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: The column that names the receiver, or its Prometheus labels, with commas between.
          required: false
          description: The column that names the receiver, or its Prometheus labels, with commas between.
          name: to
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: The column that holds the traffic.
          required: false
          description: The column that holds the traffic.
          name: rate
          in: query
        - schema:
            type: boolean
            description: Each row of the table is one message, as in a log of calls.
          required: false
          description: Each row of the table is one message, as in a log of calls.
          name: countRows
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: The Prometheus metric that holds the traffic.
          required: false
          description: The Prometheus metric that holds the traffic.
          name: metric
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Whose metrics these are, where they do not say, as a Linkerd proxy's own do not.
          required: false
          description: Whose metrics these are, where they do not say, as a Linkerd proxy's own do not.
          name: sender
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: The cluster whose series to read, where one Prometheus holds several.
          required: false
          description: The cluster whose series to read, where one Prometheus holds several.
          name: clusterName
          in: query
        - schema:
            type: string
            enum:
              - messages
              - bytes
            description: What the numbers count, where the file does not say. Default `messages`.
          required: false
          description: What the numbers count, where the file does not say. Default `messages`.
          name: unit
          in: query
        - schema:
            type: string
            enum:
              - source
              - destination
            description: Whose count to take where both ends of a flow report it. Default `source`.
          required: false
          description: Whose count to take where both ends of a flow report it. Default `source`.
          name: reporter
          in: query
        - schema:
            type: string
            enum:
              - rates
              - totals
            description: "Whether Prometheus's values are rates or running totals. Default: told from their names and course."
          required: false
          description: "Whether Prometheus's values are rates or running totals. Default: told from their names and course."
          name: values
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: A name for people. It need not be unique.
          required: false
          description: A name for people. It need not be unique.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: A stable name that groups everything about one job.
          required: false
          description: A stable name that groups everything about one job.
          name: job
          in: query
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              flows:
                - from: spout
                  to: split
                  rate: 1000
                  bytes: 200
                  routing: local
                - from: split
                  to: count
                  rate: 8000
                  bytes: 20
              cpu:
                spout: 0.1
                split: 0.4
                count: 0.3
            schema:
              $ref: "#/components/schemas/NewSnapshot"
          text/csv:
            schema:
              type: string
          text/tab-separated-values:
            schema:
              type: string
          application/openmetrics-text:
            schema:
              type: string
          application/yaml:
            schema:
              type: string
          text/plain:
            schema:
              type: string
          application/octet-stream:
            schema:
              type: string
          application/gzip:
            schema:
              type: string
      responses:
        "201":
          description: It is stored.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  name:
                    type:
                      - string
                      - "null"
                  job:
                    type:
                      - string
                      - "null"
                  createdAt:
                    type: string
                    format: date-time
                  createdBy:
                    type:
                      - string
                      - "null"
                    description: The id of the API key that made it.
                  summary:
                    type: object
                    properties:
                      flows:
                        type: integer
                      rate:
                        type: number
                        description: Messages a second, over all flows.
                    required:
                      - flows
                      - rate
                  format:
                    type: string
                    description: The format that a file was read as.
                  warnings:
                    type: array
                    items:
                      $ref: "#/components/schemas/Warning"
                    description: What had to be assumed about a file, or left out of it.
                required:
                  - id
                  - name
                  - job
                  - createdAt
                  - createdBy
                  - summary
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listSnapshots
      tags:
        - Snapshots
      summary: List snapshots
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this text in their name or job. The letters A to Z match in either case.
          required: false
          description: Only those with this text in their name or job. The letters A to Z match in either case.
          name: search
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this name.
          required: false
          description: Only those with this name.
          name: name
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those of this job.
          required: false
          description: Only those of this job.
          name: job
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made at or after this time.
          required: false
          description: Only those made at or after this time.
          name: since
          in: query
        - schema:
            type: string
            format: date-time
            description: Only those made before this time.
          required: false
          description: Only those made before this time.
          name: before
          in: query
      responses:
        "200":
          description: A page of snapshots, without their content.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/SnapshotItem"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/snapshots/{id}:
    get:
      operationId: getSnapshot
      tags:
        - Snapshots
      summary: Get one snapshot
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The snapshot.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredSnapshot"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    delete:
      operationId: deleteSnapshot
      tags:
        - Snapshots
      summary: Delete one snapshot
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "204":
          description: It is deleted. No run is changed by that.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}:
    put:
      operationId: putJob
      tags:
        - Jobs
      summary: Register a job, or say what has changed
      description: "`id` is a name of your choice. Until it has traffic, a job stays at `current`, or else is placed from its
        structure. A placement that no longer fits is repaired at once."
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              cluster:
                nodes:
                  - id: a
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
                  - id: b
                    slots: 2
                    cores: 4
                    memoryMb: 8192
                    networkMbps: 1000
              topology:
                workers: 2
                components:
                  - id: spout
                    parallelism: 2
                  - id: split
                    parallelism: 2
                  - id: count
                    parallelism: 2
                streams:
                  - from: spout
                    to: split
                    grouping: shuffle
                  - from: split
                    to: count
                    grouping: fields
            schema:
              $ref: "#/components/schemas/JobRequest"
      responses:
        "200":
          description: The job, once whatever this set off is stored.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobUpdate"
        "201":
          description: The job is registered.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobUpdate"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: getJob
      tags:
        - Jobs
      summary: Get a job's state and description
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    delete:
      operationId: deleteJob
      tags:
        - Jobs
      summary: Delete a job
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            format: date-time
            description: "When it happened. Default: now. A job's decisions depend on these times alone."
          required: false
          description: "When it happened. Default: now. A job's decisions depend on these times alone."
          name: at
          in: query
      responses:
        "204":
          description: It is deleted, with its traffic and events. Its runs and observations stay.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/traffic:
    post:
      operationId: sendJobTraffic
      tags:
        - Jobs
      summary: Send a job's recent traffic
      description: A snapshot that ends no later than the last one is ignored.
      security:
        - apiKey:
            - report
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              traffic:
                flows:
                  - from: spout
                    to: split
                    rate: 1000
                    bytes: 200
                    routing: local
                  - from: split
                    to: count
                    rate: 8000
                    bytes: 20
                cpu:
                  spout: 0.1
                  split: 0.4
                  count: 0.3
              seconds: 60
              measured:
                throughput: 1000
            schema:
              $ref: "#/components/schemas/JobTraffic"
      responses:
        "200":
          description: The job, once whatever this set off is stored.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobUpdate"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/assignment:
    get:
      operationId: getJobAssignment
      tags:
        - Jobs
      summary: Get where a job's tasks should run, or wait for a change
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: integer
            minimum: 0
            maximum: 1000000000
            description: The version that the caller has. `If-None-Match` may say so instead.
          required: false
          description: The version that the caller has. `If-None-Match` may say so instead.
          name: after
          in: query
        - schema:
            type: integer
            minimum: 0
            maximum: 60
            description: Seconds to hold the answer back until there is another version.
          required: false
          description: Seconds to hold the answer back until there is another version.
          name: wait
          in: query
        - schema:
            type: string
            description: The `ETag` of the assignment that the caller has.
          required: false
          description: The `ETag` of the assignment that the caller has.
          name: If-None-Match
          in: header
      responses:
        "200":
          description: The assignment.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobAssignment"
        "304":
          description: It is the one that `If-None-Match` names.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/applied:
    post:
      operationId: confirmJobAssignment
      tags:
        - Jobs
      summary: Say that an assignment has been carried out
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              version: 1
            schema:
              $ref: "#/components/schemas/JobApplied"
      responses:
        "200":
          description: The job, once whatever this set off is stored.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobUpdate"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/rejected:
    post:
      operationId: rejectJobAssignment
      tags:
        - Jobs
      summary: Say that an assignment could not be carried out
      description: The last applied placement becomes the assignment again, under a new version.
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              version: 1
              reason: Node b did not answer.
            schema:
              $ref: "#/components/schemas/JobRejected"
      responses:
        "200":
          description: The job, once whatever this set off is stored.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobUpdate"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs:
    get:
      operationId: listJobs
      tags:
        - Jobs
      summary: List the registered jobs
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only those with this text in their name or job. The letters A to Z match in either case.
          required: false
          description: Only those with this text in their name or job. The letters A to Z match in either case.
          name: search
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Only the jobs of this cluster.
          required: false
          description: Only the jobs of this cluster.
          name: clusterName
          in: query
        - schema:
            $ref: "#/components/schemas/JobStatus"
          required: false
          description: "`pending`: the assignment is not yet confirmed. `trial`: it is being measured. `blocked`: the job needs a
            repair and has none."
          name: status
          in: query
      responses:
        "200":
          description: A page of jobs.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/JobItem"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/request:
    get:
      operationId: getJobRequest
      tags:
        - Jobs
      summary: Get a job as the request of a run
      description: To try a change on it, or to review it in a batch. It lacks a goal that its traffic cannot yet serve.
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: With its smoothed traffic, and the applied placement as `current`.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunRequest"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/events:
    get:
      operationId: listJobEvents
      tags:
        - Jobs
      summary: List a job's decisions, each with its reason
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
      responses:
        "200":
          description: A page of events.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/JobEvent"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/series:
    get:
      operationId: getJobSeries
      tags:
        - Jobs
      summary: Get a job's traffic, headroom and throughput over time
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: As far back as its events go.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobSeries"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/reports:
    post:
      operationId: createReport
      tags:
        - Jobs
      summary: Report one worker's traffic
      description: "`id` is the job's name. A registered job takes its reports in as traffic; any other can merge them into
        snapshots. Sending a report twice does no harm."
      security:
        - apiKey:
            - report
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              worker: a:6700
              seconds: 10
              tasks:
                - task: spout:0
                  sourceMessages: 5000
                  sent:
                    - to: split:1
                      messages: 5000
                      routing: local
            schema:
              $ref: "#/components/schemas/Report"
      responses:
        "204":
          description: It is kept for two hours.
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/jobs/{id}/snapshots:
    post:
      operationId: createJobSnapshot
      tags:
        - Jobs
      summary: Merge a job's recent reports into a snapshot
      description: "`id` is the job's name. `coverage` says how much of the job the reports describe."
      security:
        - apiKey:
            - write
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              topology:
                workers: 2
                components:
                  - id: spout
                    parallelism: 2
                  - id: split
                    parallelism: 2
                  - id: count
                    parallelism: 2
                streams:
                  - from: spout
                    to: split
                    grouping: shuffle
                  - from: split
                    to: count
                    grouping: fields
              windowSeconds: 60
            schema:
              $ref: "#/components/schemas/MergeRequest"
      responses:
        "200":
          description: No task reported in the window, and nothing is stored.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobSnapshot"
        "201":
          description: The snapshot is stored.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobSnapshot"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/keys:
    post:
      operationId: createKey
      tags:
        - Access
      summary: Create an API key for the caller's tenant
      description: Once any key exists, every request needs one.
      security:
        - apiKey:
            - admin
        - {}
      parameters:
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              name: storm-workers
              scopes:
                - report
            schema:
              $ref: "#/components/schemas/NewKey"
      responses:
        "201":
          description: The key, with its secret.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CreatedKey"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listKeys
      tags:
        - Access
      summary: List API keys
      security:
        - apiKey:
            - admin
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
      responses:
        "200":
          description: A page of keys, revoked ones too.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Key"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/keys/{id}:
    get:
      operationId: getKey
      tags:
        - Access
      summary: Get an API key
      security:
        - apiKey:
            - admin
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The key, without its secret.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Key"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/keys/{id}/revoke:
    post:
      operationId: revokeKey
      tags:
        - Access
      summary: Revoke an API key
      description: It stops working at once. It stays listed, since the record of changes names it.
      security:
        - apiKey:
            - admin
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      responses:
        "204":
          description: It is revoked.
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "409":
          $ref: "#/components/responses/Conflict"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/caller:
    get:
      operationId: getCaller
      tags:
        - Access
      summary: Get the caller's own key, tenant and scopes
      security:
        - apiKey:
            - read
        - {}
      responses:
        "200":
          description: Who Berth takes the caller for.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CallerInfo"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/changes:
    get:
      operationId: listChanges
      tags:
        - Access
      summary: List changes, with the key that made each
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
      responses:
        "200":
          description: A page of changes.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Change"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/webhooks:
    post:
      operationId: createWebhook
      tags:
        - Webhooks
      summary: Be told when queued runs end, or jobs change
      security:
        - apiKey:
            - admin
        - {}
      parameters:
        - schema:
            type: string
            pattern: ^[!-~]([ -~]{0,253}[!-~])?$
            description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          required: false
          description: For 24 hours, a request with the same key gets the first answer again, and changes nothing.
          name: Idempotency-Key
          in: header
      requestBody:
        required: true
        content:
          application/json:
            example:
              url: https://ci.example.invalid/berth
            schema:
              $ref: "#/components/schemas/NewWebhook"
      responses:
        "201":
          description: The webhook, with its secret.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CreatedWebhook"
        "400":
          $ref: "#/components/responses/Unreadable"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "409":
          $ref: "#/components/responses/Conflict"
        "413":
          $ref: "#/components/responses/TooLarge"
        "415":
          $ref: "#/components/responses/UnsupportedMediaType"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    get:
      operationId: listWebhooks
      tags:
        - Webhooks
      summary: List webhooks
      security:
        - apiKey:
            - admin
        - {}
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 200
            description: The most items in the page. Default 50.
          required: false
          description: The most items in the page. Default 50.
          name: limit
          in: query
        - schema:
            type: string
            maxLength: 64
            pattern: ^([a-z]+_[0-9a-z]{26})?$
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
      responses:
        "200":
          description: A page of webhooks.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Webhook"
                    description: Newest first.
                  nextCursor:
                    type:
                      - string
                      - "null"
                    description: Null on the last page.
                required:
                  - items
                  - nextCursor
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/webhooks/{id}:
    get:
      operationId: getWebhook
      tags:
        - Webhooks
      summary: Get a webhook
      security:
        - apiKey:
            - admin
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The webhook, without its secret.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Webhook"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
    delete:
      operationId: deleteWebhook
      tags:
        - Webhooks
      summary: Delete a webhook
      security:
        - apiKey:
            - admin
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "204":
          description: It is deleted, with the deliveries that it had pending.
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/runs/{id}/deliveries:
    get:
      operationId: listDeliveries
      tags:
        - Webhooks
      summary: See how a run's webhooks fared
      security:
        - apiKey:
            - read
        - {}
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: One delivery for each webhook.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Delivery"
                required:
                  - items
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "404":
          $ref: "#/components/responses/NotFound"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/schedulers:
    get:
      operationId: listSchedulers
      tags:
        - Service
      summary: List the schedulers
      security:
        - apiKey:
            - read
        - {}
      responses:
        "200":
          description: Every scheduler that a run may name.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SchedulerList"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /v1/limits:
    get:
      operationId: getLimits
      tags:
        - Service
      summary: Get this deployment's limits
      security:
        - apiKey:
            - read
        - {}
      responses:
        "200":
          description: The limits, as they hold for the caller.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ServiceLimits"
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
  /healthz:
    get:
      operationId: getHealth
      tags:
        - Service
      summary: Check that Berth is up
      security: []
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    type: string
                    enum:
                      - ok
                  engine:
                    type: string
                required:
                  - status
                  - engine
        "503":
          $ref: "#/components/responses/Unavailable"
  /readyz:
    get:
      operationId: getReadiness
      tags:
        - Service
      summary: Check that Berth can serve
      description: It can while it is not stopping, and its database answers and has a schema that it knows.
      security: []
      responses:
        "200":
          description: It can.
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    type: string
                    enum:
                      - ready
                  schemaVersion:
                    type: integer
                required:
                  - status
                  - schemaVersion
        "503":
          $ref: "#/components/responses/Unavailable"
  /metrics:
    get:
      operationId: getMetrics
      tags:
        - Service
      summary: Get metrics for Prometheus
      description: They count all tenants' work, so the key must belong to the tenant `default`, the operator's.
      security:
        - apiKey:
            - read
        - {}
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain:
              schema:
                type: string
        "401":
          $ref: "#/components/responses/Unauthenticated"
        "403":
          $ref: "#/components/responses/Forbidden"
        "422":
          $ref: "#/components/responses/Unprocessable"
        "429":
          $ref: "#/components/responses/TooManyRequests"
        "503":
          $ref: "#/components/responses/Unavailable"
webhooks:
  runEnded:
    post:
      operationId: runEnded
      summary: A queued run has ended
      description: Signed as Standard Webhooks lays out. It may arrive more than once, with the same `webhook-id`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WebhookEvent"
      responses:
        2XX:
          description: Received. 410 disables the webhook. Any other answer is retried, after its `Retry-After`.
  jobDecided:
    post:
      operationId: jobDecided
      summary: A job has a new assignment, or new advice
      description: Signed as Standard Webhooks lays out. It may arrive more than once, with the same `webhook-id`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/JobWebhookEvent"
      responses:
        2XX:
          description: Received. 410 disables the webhook. Any other answer is retried, after its `Retry-After`.
