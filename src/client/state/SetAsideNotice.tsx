// Says that some of a store's values were set aside, and offers them back.
import { type ReactNode, useState } from 'react'
import type { SetAside } from '../../contract/calls/state.ts'
import { asFailure } from '../../contract/errors.ts'
import type { CardProps } from '../chrome/extras.tsx'
import { Button } from '../ui/controls.tsx'
import { defineWords } from '../ui/words.ts'

const useWords = defineWords({
  en: {
    damaged: 'Some saved data could not be read',
    damagedWhy:
      'Its file is damaged, or comes from a newer version of this plugin. The card shows what could be read. The file is kept: once it is repaired or replaced, choose Restore.',
    recovered: 'Your saved data was recovered',
    recoveredWhy: 'Its file was damaged, so the card shows the backup copy. The damaged file is kept.',
    replaced: 'This canvas started empty. The data of an earlier canvas with its name has been kept.',
    where: 'Where is the file?',
    restore: 'Restore',
    restoreEarlier: 'Use that data',
    dismiss: 'Dismiss',
    stillDamaged: 'The file still cannot be read, so nothing was changed.',
    failed: 'That did not work, and nothing was changed. Try again.',
  },
  zh: {
    damaged: '部分已保存的数据无法读取',
    damagedWhy: '数据文件已损坏，或来自更新版本的插件。卡片显示的是能读出的部分。文件已保留，修复或替换后可点“恢复”。',
    recovered: '已恢复你保存的数据',
    recoveredWhy: '数据文件已损坏，卡片显示的是备份。损坏的文件已保留。',
    replaced: '这个画布从空白开始。之前同名画布的数据已另行保留。',
    where: '文件在哪里？',
    restore: '恢复',
    restoreEarlier: '使用那些数据',
    dismiss: '知道了',
    stillDamaged: '文件仍然无法读取，没有做任何更改。',
    failed: '操作没有成功，没有做任何更改。请重试。',
  },
})

export function SetAsideNotice({ card, why, path }: CardProps & SetAside): ReactNode {
  const words = useWords()
  const [failure, setFailure] = useState<'stillDamaged' | 'failed'>()

  async function answer(restore: boolean): Promise<void> {
    setFailure(undefined)
    try {
      await card.stored.answerSetAside(restore)
      // A card that read its values once, as it started, would not show them.
      if (restore) card.restart()
    } catch (error) {
      setFailure(asFailure(error).code === 'STORE_DAMAGED' ? 'stillDamaged' : 'failed')
    }
  }

  const buttons = (
    <>
      {why !== 'recovered' && (
        <Button onClick={() => answer(true)}>{why === 'damaged' ? words.restore : words.restoreEarlier}</Button>
      )}
      <Button onClick={() => answer(false)}>{words.dismiss}</Button>
    </>
  )
  if (why === 'replaced') {
    return (
      <div className="lui-row lui-quiet" role="status">
        <span className="lui-grow">{words[failure ?? why]}</span>
        {buttons}
      </div>
    )
  }
  return (
    <div className="lui-panel" data-tone={why === 'damaged' ? 'error' : undefined} role="alert">
      <strong>{words[why]}</strong>
      <div className="lui-message">{words[`${why}Why`]}</div>
      <details className="lui-quiet">
        <summary>{words.where}</summary>
        {path}
      </details>
      {failure && <div>{words[failure]}</div>}
      <div className="lui-row">{buttons}</div>
    </div>
  )
}
