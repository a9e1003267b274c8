/**
 * Depth-first search: the root and the vertices that it reaches without passing one already `seen`, in postorder. They
 * are added to `seen`. Reversed, the postorders of several roots are a topological order but for the edges that close a
 * cycle.
 */
export function postorder<Vertex>(
  root: Vertex,
  successorsOf: (vertex: Vertex) => Iterable<Vertex>,
  seen: Set<Vertex>,
): Vertex[] {
  const finished: Vertex[] = [];
  const path: { vertex: Vertex; successors: Iterator<Vertex> }[] = [];
  const enter = (vertex: Vertex): void => {
    seen.add(vertex);
    path.push({ vertex, successors: successorsOf(vertex)[Symbol.iterator]() });
  };
  enter(root);
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top.successors.next();
    if (next.done) {
      finished.push(top.vertex);
      path.pop();
    } else if (!seen.has(next.value)) enter(next.value);
  }
  return finished;
}
