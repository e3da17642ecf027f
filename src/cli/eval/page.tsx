// A run as one page: its figures, and each request with pictures of what it got.
import type { ReactElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { type Run, type ScoredCard, scoreOf, type Trial } from './folder.ts'
import { headline, notesOf, tablesOf } from './summary.ts'
import type { Table } from './table.ts'

const STYLE = `
:root { color-scheme: light dark; font: 14px/1.6 system-ui, sans-serif; --line: light-dark(#0002, #fff3) }
body { max-width: 1120px; margin: auto; padding: 16px; overflow-wrap: anywhere }
h1, h2, th { font-weight: 500 } h2 { font-size: 1.15em; margin: 0 }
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

const Card = ({ card: { kind, shown, findings, source } }: { card: ScoredCard }): ReactElement => (
  <>
    <div className="row">
      {shown?.pictures.map(path => (
        <img key={path} src={encodeURI(path)} alt={`The ${kind} card`} loading="lazy" />
      ))}
    </div>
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

function Entry({ trial }: { trial: Trial }): ReactElement | null {
  const scored = scoreOf(trial)
  if (!scored) return null
  const { ask, shape, expect, earlier = [] } = trial.case
  const got = scored.cards.length > 0 ? 'card' : 'prose'
  const facts = [trial.name, shape, scored.loadedSkill && 'skill loaded', scored.tables > 0 && 'wrote a table']
  return (
    <section>
      <h2>{ask}</h2>
      <small>{facts.filter(Boolean).join(' · ')}</small>
      {got !== expect && (
        <p className="wrong">
          Wanted {expect}, and got {got}.
        </p>
      )}
      {scored.cards.map((card, index) => (
        <Card key={index} card={card} />
      ))}
      {earlier.length > 0 && (
        <Folded title="Earlier turns" text={earlier.map(turn => `> ${turn.user}\n${turn.assistant}`).join('\n\n')} />
      )}
      {got === 'card' ? <Folded title="The reply's prose" text={scored.prose} /> : <pre>{scored.prose}</pre>}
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
