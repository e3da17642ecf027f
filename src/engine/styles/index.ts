// The style generator: one for the page, with a sheet for each frame that knows what the frame already has.
import { MAX_CLASSES, type StyleRule, type StyleUpdate, type Trait } from '../../contract/styles.ts'
import { candidates } from './candidates.ts'
import { createGenerate, type Generate } from './generator.ts'
import { traitsOf, variablesOf } from './source.ts'

export interface Sheet {
  /** `text` is new source, or class names with spaces between. Resolves to nothing when the frame needs nothing new. */
  add(text: string): Promise<StyleUpdate | undefined>
}

export interface Styles {
  /** The generator keeps no hold on a sheet, so dropping it is enough. */
  sheet(): Sheet
}

export function createSheet(generate: Generate): Sheet {
  const sentClasses = new Set<string>()
  const sentShared = new Set<string>()
  const sentTraits = new Set<Trait>()

  const isFirst = <A>(sent: Set<A>, value: A): boolean => !sent.has(value) && Boolean(sent.add(value))
  const isNew = (rule: StyleRule): boolean => rule.order !== '' || isFirst(sentShared, rule.css)

  return {
    async add(text) {
      const classes: string[] = []
      const generated = variablesOf(text)
      for (const name of candidates(text)) {
        if (sentClasses.has(name) || sentClasses.size >= MAX_CLASSES) continue
        const rules = await generate(name)
        if (rules.length === 0 || !isFirst(sentClasses, name)) continue
        classes.push(name)
        generated.push(...rules)
      }
      const rules = generated.filter(isNew)
      const traits = traitsOf(text, classes).filter(trait => isFirst(sentTraits, trait))
      return rules.length + traits.length === 0 ? undefined : { rules, classes, traits }
    },
  }
}

export async function createStyles(): Promise<Styles> {
  const generate = await createGenerate()
  return { sheet: () => createSheet(generate) }
}
