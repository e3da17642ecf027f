// Before a card that has read files is exported: which they are, how large, and whether they go along.
import { type ReactNode, useState } from 'react'
import type { ExportedPath } from '../../contract/exported.ts'
import { megabytes } from '../../contract/limits.ts'
import { QUERY_LIMITS } from '../../sql/limits.ts'
import { Button, IconButton, ICONS, reveal } from '../ui/controls.tsx'
import { formatBytes } from '../ui/formatBytes.ts'
import { defineWords } from '../ui/words.ts'
import css from './fileChoice.css'
import { sizeOf } from './files.ts'

const useWords = defineWords({
  en: {
    title: 'This card has read files. Without them, the exported page has no data.',
    folder: 'names only',
    total: (size: string) => `Anyone who has the page can read all of what is ticked: ${size}.`,
    values: 'What you entered goes with it.',
    tooLarge: (size: string, most: string) => `These come to ${size}, and a page can hold ${most}. Leave some out.`,
    withData: 'Export with my data',
    without: 'Export without data',
    cancel: 'Cancel',
  },
  zh: {
    title: '这张卡片读取过文件。不带上它们，导出的页面就没有数据。',
    folder: '仅文件名',
    total: size => `拿到页面的人可以读取勾选的全部内容，共 ${size}。`,
    values: '你输入的数据也会一并导出。',
    tooLarge: (size, most) => `这些文件共 ${size}，而一个页面最多容纳 ${most}。请取消勾选一部分。`,
    withData: '连同我的数据导出',
    without: '不带数据导出',
    cancel: '取消',
  },
})

interface Props {
  readonly paths: readonly ExportedPath[]
  readonly hasValues: boolean
  /** With no paths, the reader wants no data at all. */
  readonly onExport: (chosen?: readonly ExportedPath[]) => void
  readonly onCancel: () => void
}

export function FileChoice({ paths, hasValues, onExport, onCancel }: Props): ReactNode {
  const words = useWords()
  const [leftOut, setLeftOut] = useState<readonly string[]>([])
  const chosen = paths.filter(({ path }) => !leftOut.includes(path))
  const total = chosen.reduce((sum, path) => sum + sizeOf(path), 0)
  const fits = total <= QUERY_LIMITS.exportBytes
  const toggle = (path: string): void =>
    setLeftOut(leftOut.includes(path) ? leftOut.filter(other => other !== path) : [...leftOut, path])

  return (
    <div ref={reveal} className="lui-panel lui-revealed" role="group" aria-label={words.title}>
      <style>{css}</style>
      <div className="lui-row">
        <strong className="lui-grow" role="status">
          {words.title}
        </strong>
        <IconButton label={words.cancel} path={ICONS.close} onClick={onCancel} />
      </div>
      <div className="lui-export-files">
        {paths.map(
          each =>
            each.is !== 'missing' && (
              <label key={each.path}>
                <input type="checkbox" checked={!leftOut.includes(each.path)} onChange={() => toggle(each.path)} />
                <bdi>{each.is === 'folder' ? `${each.path.replace(/\/$/, '') || '.'}/` : each.path}</bdi>
                <span className="lui-quiet">{each.is === 'folder' ? words.folder : formatBytes(sizeOf(each))}</span>
              </label>
            ),
        )}
      </div>
      <div className="lui-row">
        <span className="lui-quiet lui-grow" aria-live="polite">
          {fits ? words.total(formatBytes(total)) : words.tooLarge(formatBytes(total), megabytes(QUERY_LIMITS.exportBytes))}{' '}
          {fits && hasValues && words.values}
        </span>
        <div className="lui-row">
          <Button onClick={() => onExport()}>{words.without}</Button>
          <Button primary disabled={!fits} onClick={() => onExport(chosen)}>
            {words.withData}
          </Button>
        </div>
      </div>
    </div>
  )
}
