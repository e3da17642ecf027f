// A button that copies text, and says whether that worked.
import type * as Ui from '$dsh/ui'
import { useEffect, useState, type ReactNode } from 'react'
import { Icon } from '../kit/shared/Icon.tsx'
import { say } from '../kit/shared/part.tsx'
import { blockClass } from './shared/styles.ts'

const SHOWN_FOR = 1500

/** `quiet` is the look that it has inside other blocks. */
export function CopyButton({
  text,
  value,
  label,
  children,
  disabled,
  className,
  quiet,
}: Ui.CopyButtonProps & { quiet?: boolean }): ReactNode {
  const [result, setResult] = useState<{ ok: boolean }>()
  useEffect(() => {
    const timer = result && setTimeout(setResult, SHOWN_FOR, undefined)
    return () => clearTimeout(timer)
  }, [result])

  function copy(): void {
    const given = text ?? value ?? ''
    navigator.clipboard.writeText(String(typeof given === 'function' ? given() : given)).then(
      () => setResult({ ok: true }),
      () => setResult({ ok: false }),
    )
  }

  const outcome = result && (result.ok ? say('Copied', '已复制') : say('Could not copy', '无法复制'))
  return (
    <button
      type="button"
      className={blockClass('ui-button', className)}
      data-look={quiet ? 'quiet' : undefined}
      disabled={disabled}
      onClick={copy}
    >
      <Icon name={result ? (result.ok ? 'check' : 'close') : 'copy'} />
      <span aria-live="polite">{outcome ?? children ?? label ?? say('Copy', '复制')}</span>
    </button>
  )
}
