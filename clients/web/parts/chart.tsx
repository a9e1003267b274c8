import { type PlotOptions, plot } from '@observablehq/plot';
import type { RefObject, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

interface ChartProps {
  /** What a screen reader says in its place. */
  label: string;
  options(width: number): PlotOptions;
  /** It is drawn again when one of these changes. */
  inputs: readonly unknown[];
}

const STYLE = { fontFamily: 'inherit', fontSize: '12px', overflow: 'visible' };

/** 0 until it is laid out. */
export function useWidth(element: RefObject<Element | null>): number {
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry.contentRect.width)));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return width;
}

/** An Observable Plot chart as wide as its place. */
export function Chart({ label, options, inputs }: ChartProps): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  useEffect(() => {
    if (width > 0) holder.current?.replaceChildren(plot({ width, style: STYLE, ...options(width) }));
  }, [width, ...inputs]);
  return <div class="chart" role="img" aria-label={label} ref={holder} />;
}
