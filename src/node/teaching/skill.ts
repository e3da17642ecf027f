// The skill: judgement, layout and recipes, which the model loads once it has decided to build.
import { BLOCK_RULES, BLOCKS, BLOCKS_MODULE } from '../../contract/blocks.ts'
import { CANVAS_FOLDER, MODULE_EXTENSIONS, workspacePath } from '../../contract/canvas.ts'
import { COLOURS } from '../../contract/colours.ts'
import { KIT_COMPONENTS, LIBRARIES } from '../../contract/libraries.ts'
import { LIMITS } from '../../contract/limits.ts'
import type { Skill } from '../../services/host/Skills.ts'
import { CANVAS, COMPARISON, INSTRUMENT, QUIZ, STEPPER } from './examples/plain.ts'
import { capabilityRecipes } from './recipes.ts'
import { bullets, code, fence, hasCanvases, paragraphs, SKILL_NAME, type Situation } from './situation.ts'

/** The catalogue shows only this, so it lists the triggers. */
const DESCRIPTION =
  'How to build a live card or canvas. Load it first when an answer has a number to adjust, more than two things to compare, ' +
  'steps or an algorithm to walk through, an expression to decode (cron, regex, glob, chmod), a plan over time, a running total, ' +
  'a chart or diagram, open-ended suggestions, files, data or history to browse, or would be a table; when a request is vague; and for any game, quiz, instrument or small app.'

const JUDGEMENT = paragraphs(
  '## Decide what it is for',
  bullets(
    "Open on the answer, for the reader's own numbers, never on an empty form, unless it needs their file or their click. Under it goes what they will want to change. Only a control that decides what is shown (a search, an expression) goes above. Leave out what they did not ask about.",
    "Compute the card's figures in code. Never invent data: label a sample as one. Show loading, empty and failed.",
    'A calculator needs one sentence beside it. To teach, explain the idea in prose, at any length, and let the card show it.',
  ),
)

const BLOCK_LIST = paragraphs(
  '## Blocks',
  `Import them from ${code(BLOCKS_MODULE)}. Never draw one by hand. ${BLOCK_RULES.join(' ')}`,
  bullets(...BLOCKS.map(({ example, notes }) => `${code(example)} ${notes}`)),
)

const RECIPES = paragraphs(
  'A comparison shows everything at once, with short cells. Never hide its aspects behind tabs:',
  fence(COMPARISON),
  'A walk-through works out its steps as data, and draws the current one:',
  fence(STEPPER),
  'A quiz:',
  fence(QUIZ),
)

const STREAMING = paragraphs(
  '## Order the source',
  bullets(
    'A card is on screen from its first JSX, and stands still at a name that is not written yet. So: imports, then data and helpers, then the root as `export default function`. Only components, at the top level, go below it: each appears as it arrives, so put long drawing code there.',
    'In JSX text, put anything with braces, `<` or `>` in a string: `{"a{2,}"}`.',
  ),
)

const PLAIN_JSX = paragraphs(
  '## Your own JSX',
  bullets(
    'Write for 320 px, and widen with `@[30rem]:grid-cols-2`, not `sm:` or `md:`. Rows of controls get `flex-wrap`. An SVG has a `viewBox` and `w-full`. Aim for under 500 px tall, but let a list grow.',
    'Text is 14 px already, and `font-medium` is the heaviest. A box needs `border border-line-2` or `bg-sunken`. No title that repeats the question, gradients, shadows or decorative icons.',
    'What is clicked is a `<button>`, with `aria-label` if it has no words, and a toggle has `aria-pressed`. Label each field. A changing result is `aria-live="polite"`. Colour is never the only sign. Transitions are `motion-safe:`.',
    "Web Audio (started in a click), `<canvas>`, WebGL, `requestAnimationFrame`, file inputs, downloads, clipboard writes and the kit's dialogs work. The camera, the microphone, clipboard reads and `prompt()` do not.",
    `Nothing plays until the reader starts it. Keys arrive, also on \`window\`, once the card has been clicked; give a game buttons too. Timers run on out of sight. Clean up timers and listeners. A \`for\` or \`while\` that runs for ${LIMITS.loopMs / 1000} s is stopped.`,
  ),
  fence(INSTRUMENT),
)

function colours(): string {
  const byUse = new Map<string, string[]>()
  for (const [name, { use }] of Object.entries(COLOURS)) byUse.set(use, [...(byUse.get(use) ?? []), name])
  const uses = Array.from(byUse, ([use, names]) => `${names.join(' ')}: ${use.replace('data series, ', '')}`)
  return paragraphs('## Colours', `\`bg-white\` and \`text-gray-700\` ignore the theme. ${uses.join('. ')}.`)
}

const libraries = ({ settings }: Situation): string =>
  paragraphs(
    '## Libraries',
    `The kit is shadcn's, with its props, at \`@/components/ui/<name>\`: ${KIT_COMPONENTS.join(' ')}.`,
    'For text, use `Input` or `Textarea`. `Button` and `Badge` take `variant` (outline, secondary, destructive). `Select` and `Tabs` take `value` and `onValueChange`; `Switch` and `Checkbox`, `checked` and `onCheckedChange`. Tabs are for panels: to switch a mode, use `Choice`.',
    `Built in: ${LIBRARIES.filter(({ name }) => name !== BLOCKS_MODULE)
      .map(({ name, purpose }) => `${name} (${purpose})`)
      .join(', ')}. ${
      settings.cdn === 'off' ? 'No other package can be imported.' : 'Any other npm package needs a download, which can fail.'
    }`,
    settings.network.length > 0 && `\`fetch\` and images work for these origins only: ${settings.network.join(', ')}.`,
  )

const CANVASES = paragraphs(
  '## Canvases',
  bullets(
    `A file in ${code(`${CANVAS_FOLDER}/`)} opens in a panel that can be 320 px wide. Its root needs padding, and \`h-full\` fills it.`,
    `It can import files (${MODULE_EXTENSIONS.join(' ')}) only from the folder named after its id. Write those first.`,
    'Read it before you edit it, since the reader can too. Components and state keep their values if you keep their names. Data that you both change belongs in a JSON file of the workspace.',
    "Before you reply, mend the faults that a write's result lists.",
  ),
  ...Object.entries(CANVAS).map(([file, source]) => `${code(workspacePath(file))}:\n${fence(source, 'ts')}`),
)

const LOOKING =
  'If you have `inspect_card`, try a canvas with it before you reply: its main controls, at `width: 320`. An inline card exists only once your reply has ended, so inspect it when the reader reports a fault. `source: true` gives its text to patch.'

const REPAIR =
  'When a notice reports a fault, patch its cause, and the same slip elsewhere. A patch that failed changed nothing: send all of its blocks again.'

function mending({ settings }: Situation): string | false {
  const parts = paragraphs(settings.modelTools && LOOKING, settings.repairRounds > 0 && REPAIR)
  return parts !== '' && paragraphs('## Check and mend', parts)
}

export const skillFor = (situation: Situation): Skill => ({
  name: SKILL_NAME,
  description: DESCRIPTION,
  content: paragraphs(
    '# Building cards',
    JUDGEMENT,
    BLOCK_LIST,
    RECIPES,
    STREAMING,
    PLAIN_JSX,
    colours(),
    libraries(situation),
    capabilityRecipes(situation),
    hasCanvases(situation) && CANVASES,
    mending(situation),
  ),
})
