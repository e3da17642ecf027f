// A run as one page: its figures, and each request with pictures of what it got.
import type { ReactElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { counted } from '../../checker/format.ts'
import { type Reply, type Run, type ScoredCard, scoreOf, type Trial, type Verdict } from './folder.ts'
import { judgeOf } from './judge/scores.ts'
import { bytesOf } from './measures.ts'
import { headline, notesOf, tablesOf } from './summary.ts'
import type { Table } from './table.ts'

const STYLE = `
:root { color-scheme: light dark; font: 14px/1.6 system-ui, sans-serif; --line: light-dark(#0002, #fff3) }
body { max-width: 1120px; margin: auto; padding: 16px; overflow-wrap: anywhere }
h1, h2, h3, th { font-weight: 500 } h2 { font-size: 1.15em; margin: 0 } h3 { font-size: 1em; margin: 16px 0 0 } ul { margin: 0 }
section { border-top: 1px solid var(--line); padding: 16px 0 }
.row { display: flex; flex-wrap: wrap; gap: 16px 24px; align-items: start; overflow-x: auto; margin: 8px 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
td, th { padding: 2px 8px; text-align: right; border-bottom: 1px solid var(--line) } tr > :first-child { text-align: left }
img { max-width: 100%; border-radius: 12px } pre { white-space: pre-wrap } p { margin: 4px 0 }
small { color: light-dark(#555, #bbb) } .wrong { color: light-dark(#b3261e, #ff8a80) }`

const Figures = ({ table: [head, ...rows] }: { table: Table }): ReactElement => (
  <table>
    <thead>
      <tr>
        {head?.map((cell, column) => (
          <th key={column}>{cell}</th>
        ))}
      </tr>
    </thead>
    <tbody>
      {rows.map((row, index) => (
        <tr key={index}>
          {row.map((cell, column) => (
            <td key={column}>{cell}</td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
)

const Folded = ({ title, text }: { title: string; text: string }): ReactElement => (
  <details>
    <summary>{title}</summary>
    <pre>{text}</pre>
  </details>
)

const Pictures = ({ paths }: { paths: readonly string[] }): ReactElement => (
  <div className="row">
    {paths.map(path => (
      <img key={path} src={encodeURI(path)} alt={`The card, as in ${path}`} title={path} loading="lazy" />
    ))}
  </div>
)

/** The widest in light and the narrowest in dark, with the others folded. */
function Views({ paths }: { paths: readonly string[] }): ReactElement {
  const others = paths.slice(1, -1)
  return (
    <>
      <Pictures paths={paths.filter(path => !others.includes(path))} />
      {others.length > 0 && (
        <details>
          <summary>{counted(others.length, 'more picture')}</summary>
          <Pictures paths={others} />
        </details>
      )}
    </>
  )
}

const Judged = ({ verdict }: { verdict: Verdict }): ReactElement =>
  'score' in verdict ? (
    <>
      <p>
        <b>{verdict.score} of 10</b> from {judgeOf(verdict)}
      </p>
      <ul>
        {verdict.reasons.map((reason, index) => (
          <li key={index}>{reason}</li>
        ))}
      </ul>
    </>
  ) : (
    <p className="wrong">
      No score from {verdict.judge}, since {verdict.leftOut}
    </p>
  )

const Card = ({ card: { shown, findings, source, verdicts } }: { card: ScoredCard }): ReactElement => (
  <>
    <Views paths={shown?.pictures ?? []} />
    {verdicts?.map(verdict => (
      <Judged key={verdict.judge} verdict={verdict} />
    ))}
    {shown?.fault !== undefined && <p className="wrong">Failed in the browser: {shown.fault}</p>}
    {findings.map(({ severity, rule, line, message }, index) => (
      <p key={index} className={severity === 'error' ? 'wrong' : undefined}>
        {severity}, line {line}: {message} [{rule}]
      </p>
    ))}
    {Object.entries(source.files).map(([file, text]) => (
      <Folded key={file} title={file} text={text} />
    ))}
  </>
)

const factsOf = ({ cards, patches, tokens }: Reply): (string | false | undefined)[] => [
  patches && (patches.sent > 0 ? `patches applied: ${patches.applied} of ${patches.sent}` : 'no patch'),
  ...cards.map(card => `${card.kind === 'canvas' ? 'canvas' : 'card'} of ${counted(bytesOf(card), 'byte')}`),
  tokens && counted(tokens.output, 'output token'),
]

const Facts = ({ facts }: { facts: ReturnType<typeof factsOf> }): ReactElement => (
  <small>{facts.filter(Boolean).join(' · ')}</small>
)

const Answered = ({ reply: { cards, prose } }: { reply: Reply }): ReactElement => (
  <>
    {cards.map((card, index) => (
      <Card key={index} card={card} />
    ))}
    {cards.length > 0 ? <Folded title="The reply's prose" text={prose} /> : <pre>{prose}</pre>}
  </>
)

function Entry({ trial }: { trial: Trial }): ReactElement | null {
  const scored = scoreOf(trial)
  if (!scored) return null
  const { ask, shape, expect, earlier = [], followUps = [] } = trial.case
  const got = scored.cards.length > 0 ? 'card' : 'prose'
  return (
    <section>
      <h2>{ask}</h2>
      <Facts
        facts={[
          trial.name,
          shape,
          scored.loadedSkill && 'skill loaded',
          scored.tables > 0 && 'wrote a table',
          ...factsOf(scored),
        ]}
      />
      {got !== expect && (
        <p className="wrong">
          Wanted {expect}, and got {got}.
        </p>
      )}
      {earlier.length > 0 && (
        <Folded title="Earlier turns" text={earlier.map(turn => `> ${turn.user}\n${turn.assistant}`).join('\n\n')} />
      )}
      <Answered reply={scored} />
      {scored.followUps?.map((reply, index) => (
        <div key={index}>
          <h3>Follow-up: {followUps[index]}</h3>
          <Facts facts={factsOf(reply)} />
          <Answered reply={reply} />
        </div>
      ))}
    </section>
  )
}

export const runAsPage = (run: Run): string =>
  `<!doctype html>${renderToStaticMarkup(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width" />
        <title>dsh-live-ui eval</title>
        <style>{STYLE}</style>
      </head>
      <body>
        <h1>dsh-live-ui eval</h1>
        <p>{headline(run)}</p>
        <div className="row">
          {tablesOf(run).map((table, index) => (
            <Figures key={index} table={table} />
          ))}
        </div>
        {notesOf(run).map(note => (
          <p key={note}>{note}</p>
        ))}
        {run.trials.map(trial => (
          <Entry key={trial.name} trial={trial} />
        ))}
      </body>
    </html>,
  )}`
