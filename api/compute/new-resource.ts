import type { Labels } from '../../schemas/resource.ts';

/** What a computation hands back for a route to store. */
export interface NewResource extends Labels {
  /** A few figures, for lists. */
  readonly summary: object;
  /** A JSON object, from `encodeJson`. */
  readonly content: Uint8Array;
  /** More documents to keep with it, by name. */
  readonly attachments?: Record<string, Uint8Array>;
}
