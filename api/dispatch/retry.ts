import { isConflict } from '../../db/errors.ts';

const MOST_ATTEMPTS = 16;
const FIRST_PAUSE_MS = 5;
const LONGEST_PAUSE_MS = 500;

/** Reads, decides and writes again when another request wrote first. Random pauses spread the rivals out. */
export async function retryingConflicts<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt();
    } catch (error) {
      if (!isConflict(error) || attempts === MOST_ATTEMPTS) throw error;
      const pause = Math.random() * Math.min(FIRST_PAUSE_MS * 2 ** attempts, LONGEST_PAUSE_MS);
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}
