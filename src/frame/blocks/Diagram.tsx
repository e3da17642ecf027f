// A Mermaid diagram in the host's colours. Its text may still be streaming in.
import type * as Ui from '$dsh/ui'
import mermaid, { type MermaidError } from 'mermaid'
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from 'react'
import { css } from '../kit/shared/css.ts'
import { say } from '../kit/shared/part.tsx'
import { focusableWhileScrolling } from '../kit/shared/scroll.ts'
import { textOf } from '../kit/shared/text.ts'
import { colour, themeVariables, tint, useIsDark } from './diagram/theme.ts'
import { ErrorNotice } from './shared/Notice.tsx'
import { blockClass } from './shared/styles.ts'
import { dedent } from './shared/text.ts'
import { useWidth } from './shared/useWidth.ts'

css(`
.ui-diagram { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; width: 100% }
.ui-diagram-view {
  contain: inline-size; overflow-x: auto;
  & :where(svg.mermaid) { margin-inline: auto }
  & :where([data-marked]:is(rect, circle, polygon, ellipse), [data-marked] > :is(rect, circle, polygon, ellipse, path)) { fill: ${tint('warn', 30)}; stroke: ${colour('warn')}; stroke-width: 2px }
}
`)

/** Text that stays wrong for this long is no longer on its way. */
const PATIENCE = 2000
/** A wide diagram shrinks down to this, and then scrolls, so that its text stays readable. */
const LEAST_SCALE = 0.75

/** A model that is asked for Mermaid often wraps it in a fence. */
const withoutFence = (text: string): string => text.split(/^(?:```|~~~).*$/m)[1] ?? text

function draw(id: string, text: string, width: number, isDark: boolean): Promise<{ svg: string; width: number }> {
  const config = {
    securityLevel: 'strict',
    theme: 'base',
    themeVariables: themeVariables(isDark),
    flowchart: { minNodeWidth: 48, nodeSpacing: 28, rankSpacing: 36, padding: 10 },
    sequence: { mirrorActors: false, width: 96, height: 40, actorMargin: 24, diagramMarginX: 8 },
  } as const
  // A Gantt chart takes any width that it is given, even if its dates then overlap.
  return mermaid.render(id, text, { config, availableWidth: /^\s*gantt\b/m.test(text) ? Math.max(width, 680) : width })
}

export const Diagram: typeof Ui.Diagram = ({ source, children, title, highlight, className }) => {
  const text = dedent(withoutFence(dedent(source ?? textOf(children))))
  const id = `diagram${useId().replace(/\W/g, '')}`
  const [ref, width] = useWidth()
  const isDark = useIsDark()
  const picture = useRef<HTMLDivElement>(null)
  const [drawing, setDrawing] = useState<{ svg: string; width: number }>()
  const [problem, setProblem] = useState<string>()

  useEffect(() => {
    if (width === 0) return undefined
    let isCurrent = true
    let timer: ReturnType<typeof setTimeout> | undefined
    const show = (next?: typeof drawing): void => void (isCurrent && setDrawing(next))

    async function update(): Promise<void> {
      try {
        show(text === '' ? undefined : await draw(id, text, width, isDark))
        if (isCurrent) setProblem(undefined)
      } catch (error) {
        const { shortMessage, message, line } = error as MermaidError
        const place = line ? say(`Line ${line}: `, `第 ${line} 行：`) : ''
        timer = setTimeout(() => {
          if (!isCurrent) return
          console.warn(`Diagram: ${message}`)
          setProblem(`${say('The diagram could not be drawn.', '无法绘制此图。')} ${place}${shortMessage ?? message}`)
        }, PATIENCE)
        // The last line may be half written. If the rest fails too, the drawing stays as it is.
        const whole = text.slice(0, Math.max(0, text.lastIndexOf('\n')))
        if (whole.includes('\n')) await draw(id, whole, width, isDark).then(show, () => {})
      }
    }
    void update()
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [id, text, width, isDark])

  useLayoutEffect(() => {
    const marked = [highlight ?? []].flat().map(String)
    for (const element of picture.current?.querySelectorAll<SVGElement>('[data-id]') ?? []) {
      element.toggleAttribute('data-marked', marked.includes(element.dataset.id!))
    }
    // Mermaid's own role hides the drawing's words from a screen reader, and names it only if the text has `accTitle`.
    const svg = picture.current?.querySelector('svg')
    const words = Array.from(svg?.querySelectorAll('text') ?? [], element => element.textContent).join(', ')
    svg?.setAttribute('aria-label', `${title ?? say('Diagram', '示意图')}: ${words}`)
  })

  const markup = useMemo(() => ({ __html: drawing?.svg ?? '' }), [drawing?.svg])
  return (
    <figure ref={ref} className={blockClass('ui-diagram', className)}>
      {title && <figcaption className="ui-title">{title}</figcaption>}
      <div ref={focusableWhileScrolling} className="ui-diagram-view" role="group" aria-label={title ?? say('Diagram', '示意图')}>
        <div ref={picture} style={{ minWidth: drawing && drawing.width * LEAST_SCALE }} dangerouslySetInnerHTML={markup} />
      </div>
      {problem && <ErrorNotice error={problem} />}
    </figure>
  )
}
