// What a form sent, as fields and values. It is read from the tool's result, so it is there after a reload and in every tab.
import { Fragment, type ReactNode } from 'react'
import { useWords } from './words.ts'

const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null

/** The host shortens a very long result, which is then no longer JSON. */
function parsed(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return json
  }
}

export function Answer({ json }: { readonly json: string }): ReactNode {
  const words = useWords()
  const answer = parsed(json)

  function asText(value: unknown): string {
    if (typeof value === 'boolean') return value ? words.yes : words.no
    if (Array.isArray(value) && value.every(isPlain)) return value.map(asText).join(', ') || '–'
    return isPlain(value) ? String(value ?? '') || '–' : JSON.stringify(value, null, 2)
  }

  if (answer === null) return null
  return (
    <div className="lui-answer" tabIndex={0}>
      {isPlain(answer) || Array.isArray(answer) ? (
        asText(answer)
      ) : (
        <dl>
          {Object.entries(answer as object).map(([field, value]) => (
            <Fragment key={field}>
              <dt>{field}</dt>
              <dd>{asText(value)}</dd>
            </Fragment>
          ))}
        </dl>
      )}
    </div>
  )
}
