import type { VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { BatchList } from './batch/list.tsx';
import { BatchPage } from './batch/page.tsx';
import { ComparisonPage } from './comparison/page.tsx';
import { ComposePage } from './compose/page.tsx';
import { type DraftStore, useDraft } from './compose/store.ts';
import { JobList } from './jobs/list.tsx';
import { JobPage } from './jobs/page.tsx';
import { ComparisonList, RunList, TimetableList } from './lists.tsx';
import { Failure } from './parts/failure.tsx';
import { KeyButton } from './parts/key.tsx';
import { Heading } from './parts/layout.tsx';
import { ThemeButton } from './parts/theme.tsx';
import { linkTo, type Route, useRoute } from './routes.ts';
import { RunPage } from './run/page.tsx';
import { SessionContext, useNewSession } from './session.ts';
import { TimetablePage } from './timetable/page.tsx';

const SECTIONS = [
  ['', 'Plan'],
  ['jobs', 'Jobs'],
  ['batches', 'Clusters'],
  ['runs', 'Runs'],
  ['comparisons', 'Comparisons'],
  ['timetables', 'Timetables'],
] as const;

function Page({ route: { section, id, query }, drafts }: { route: Route; drafts: DraftStore }): VNode {
  const [error] = useErrorBoundary();
  if (error) return <Failure error={error} />;
  if (section === '') return <ComposePage drafts={drafts} />;
  if (section === 'jobs') return id ? <JobPage id={id} drafts={drafts} /> : <JobList query={query} />;
  if (section === 'batches') return id ? <BatchPage id={id} /> : <BatchList query={query} />;
  if (section === 'runs') return id ? <RunPage id={id} drafts={drafts} /> : <RunList query={query} />;
  if (section === 'comparisons')
    return id ? <ComparisonPage id={id} drafts={drafts} /> : <ComparisonList query={query} />;
  if (section === 'timetables') return id ? <TimetablePage id={id} /> : <TimetableList query={query} />;
  return <Heading title="There is no such page" />;
}

function TopBar({ section }: { section: string }): VNode {
  return (
    <header class="top">
      <span class="brand">
        <img src="dashboard/icon.svg" alt="" width="24" height="24" /> Berth
      </span>
      <nav aria-label="Sections">
        {SECTIONS.map(([target, name]) => (
          <a key={target} href={linkTo(target)} aria-current={target === section ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <div class="row">
        <a class="button quiet" href="docs">
          API
        </a>
        <KeyButton />
        <ThemeButton />
      </div>
    </header>
  );
}

function Pages(): VNode {
  const route = useRoute();
  const drafts = useDraft();
  const main = useRef<HTMLElement>(null);
  const address = `${route.section}/${route.id}`;
  // As after a page load, the keyboard starts at the top of the new page.
  useLayoutEffect(() => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [address]);
  return (
    <>
      <TopBar section={route.section} />
      <main ref={main} tabIndex={-1}>
        <Page key={address} route={route} drafts={drafts} />
      </main>
    </>
  );
}

export function App(): VNode {
  const session = useNewSession();
  return (
    <SessionContext.Provider value={session}>
      <Pages key={session.generation} />
    </SessionContext.Provider>
  );
}
