// What a block shows in place of its data: that it failed, is loading, or is empty.
import type { ReactNode } from 'react'
import { say } from '../../kit/shared/part.tsx'
import './styles.ts'

export const ErrorNotice = ({ error }: { error: unknown }): ReactNode => (
  <div role="alert" className="ui-notice">
    {String((error as Partial<Error>).message ?? error)}
  </div>
)

export const EmptyNotice = ({ loading, height }: { loading?: boolean; height?: number }): ReactNode => (
  <div role="status" className="ui-notice" style={{ height }}>
    {loading ? say('Loading…', '加载中…') : say('No data', '没有数据')}
  </div>
)
