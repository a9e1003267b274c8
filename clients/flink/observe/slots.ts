// Which subtasks share a slot. Flink reports only each one's TaskManager.
import { group, groups } from 'd3-array';
import type { Vertex } from './rates.ts';

/** One slot of the job: a task, to Berth. */
export interface Slot {
  readonly task: string;
  readonly group: string;
  readonly taskManager: string;
  readonly subtasks: { readonly vertex: string; readonly index: number }[];
}

/** Subtasks of equal index share a slot where their TaskManagers allow it. The others take the first with room. */
function slotsOfGroup(name: string, members: readonly Vertex[]): Slot[] {
  const slots: Slot[] = [];
  for (const { id, subtasks } of [...members].sort((one, other) => other.subtasks.length - one.subtasks.length)) {
    const sameIndex = subtasks.map(({ taskManager }, at) =>
      slots[at]?.taskManager === taskManager ? slots[at] : null,
    );
    const taken = new Set(sameIndex);
    const open = group(
      slots.filter((slot) => !taken.has(slot)),
      (slot) => slot.taskManager,
    );
    subtasks.forEach(({ taskManager }, index) => {
      const slot = sameIndex[index] ?? open.get(taskManager)?.shift();
      if (slot) slot.subtasks.push({ vertex: id, index });
      else slots.push({ task: `${name}:${slots.length}`, group: name, taskManager, subtasks: [{ vertex: id, index }] });
    });
  }
  return slots;
}

export const slotsOf = (vertices: readonly Vertex[]): Slot[] =>
  groups(vertices, (vertex) => vertex.group).flatMap(([name, members]) => slotsOfGroup(name, members));
