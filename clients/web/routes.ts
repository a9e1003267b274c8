// Pages live in the URL's fragment, so that each can be linked to and the server needs only one file.
import { useEffect, useState } from 'preact/hooks';

export type Section = 'jobs' | 'batches' | 'runs' | 'comparisons' | 'timetables';

/** An empty value is left out of the address. */
export type Query = Readonly<Record<string, string | undefined>>;

export interface Route {
  section: string;
  id: string;
  query: Query;
}

export function linkTo(section: Section | '', id?: string, query: Query = {}): string {
  const search = new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return `#/${section}${id ? `/${encodeURIComponent(id)}` : ''}${search.size > 0 ? `?${search}` : ''}`;
}

export function goTo(section: Section | '', id?: string, query?: Query): void {
  location.hash = linkTo(section, id, query);
}

/** For what is typed: Back skips it, and the page follows before the next key is pressed. */
export function replaceQuery(section: Section, query: Query): void {
  history.replaceState(null, '', linkTo(section, '', query));
  dispatchEvent(new HashChangeEvent('hashchange'));
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function currentRoute(): Route {
  const [path, ...search] = location.hash.split('?');
  const [, section = '', id = ''] = path.split('/');
  return { section, id: decoded(id), query: Object.fromEntries(new URLSearchParams(search.join('?'))) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = () => setRoute(currentRoute());
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
