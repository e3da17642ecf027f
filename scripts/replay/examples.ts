// What the replay model can play, and the words that choose each.
import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { ENTRY_SUFFIX, entryOf } from '../../src/contract/canvas.ts'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'

export const EXAMPLES_FOLDER: string = join(PACKAGE_ROOT, 'examples')

export interface Example {
  /** In examples/. */
  readonly file: string
  readonly title: string
  readonly words: RegExp
  readonly opening: string
}

/** The first whose words match is played. */
export const EXAMPLES: readonly Example[] = [
  {
    file: 'loan-calculator.tsx',
    title: 'Loan calculator',
    words: /\b(loans?|mortgage|calculator|repay\w*)\b|贷|月供|计算器/i,
    opening: 'Move a slider, or type your own numbers.',
  },
  {
    file: 'cron-explainer.tsx',
    title: 'Cron explainer',
    words: /cron|\bschedule\b|\* \*|定时/i,
    opening: 'Edit the expression, and it is decoded as you type.',
  },
  {
    file: 'sorting-walkthrough.tsx',
    title: 'Sorting',
    words: /sort|algorithm|排序|算法/i,
    opening: 'Pick an algorithm and step through it.',
  },
  {
    file: 'connect-four.tsx',
    title: 'Game',
    words: /\b(games?|play|connect (four|4))\b|游戏|棋/i,
    opening: 'You can drop your first disc before your opponent has been written.',
  },
  {
    file: 'csv-explorer.tsx',
    title: 'CSV explorer',
    words: /\b(csv|sql|excel|spreadsheets?)\b|表格/i,
    opening: 'This card queries a data file of the workspace, or one that you drop on it.',
  },
  {
    file: 'test-run.tsx',
    title: 'Test run',
    words: /\b(tests|test run)\b|测试/i,
    opening: 'This card runs your tests, once you allow it, and shows their output as it comes.',
  },
  {
    file: 'git-history.tsx',
    title: 'Git history',
    words: /\b(git|history|commits?)\b|提交|历史/i,
    opening: 'This card runs git itself, once you allow it.',
  },
  {
    file: 'file-browser.tsx',
    title: 'File browser',
    words: /\b(files?|folders?|browse\w*)\b|文件|目录/i,
    opening: 'This card reads the workspace as you click.',
  },
  {
    file: 'name-generator.tsx',
    title: 'Name generator',
    words: /\b(names?|generator|ideas)\b|名字|[起取]个?名/i,
    opening: "This card asks the chat's model, and keeps the names that you tick.",
  },
  {
    file: 'blocks-gallery.tsx',
    title: 'Building blocks',
    words: /\b(blocks?|gallery|components?)\b|组件|积木/i,
    opening: 'Each of these is one line of the card.',
  },
  {
    file: entryOf('task-board'),
    title: 'Task board',
    words: /\b(board|kanban|tasks|canvas|to-?do)\b|看板|任务|画布/i,
    opening: 'This one is for keeping, so it is a canvas.',
  },
]

/** For any other message. */
export const OPTIONS: Example = {
  file: 'options.tsx',
  title: 'Examples',
  words: /^/,
  opening:
    'I cannot answer that: I only play recorded examples. Set `DEEPSEEK_API_KEY` for the real model, or pick one of these.',
}

export const exampleFor = (message: string): Example => EXAMPLES.find(({ words }) => words.test(message)) ?? OPTIONS

export const isCanvas = ({ file }: Example): boolean => file.endsWith(ENTRY_SUFFIX)

/** The example's files by their paths in examples/. A canvas's entry comes after its modules. */
export function filesOf(example: Example): Record<string, string> {
  const modules = isCanvas(example)
    ? readdirSync(join(EXAMPLES_FOLDER, example.file.slice(0, -ENTRY_SUFFIX.length)), { recursive: true, withFileTypes: true })
        .filter(entry => entry.isFile())
        .map(entry => relative(EXAMPLES_FOLDER, join(entry.parentPath, entry.name)))
    : []
  return Object.fromEntries([...modules, example.file].map(file => [file, readFileSync(join(EXAMPLES_FOLDER, file), 'utf8')]))
}
