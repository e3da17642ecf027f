// What a version changed, as a diff against the one before it.
import type { ReactNode } from 'react'
import type { Version } from '../../markdown/versions.ts'
import { onDemand } from '../onDemand.tsx'

const Diff = onDemand(async () => (await import('./Diff.tsx')).Diff)

export const Changes = ({ version }: { readonly version: Version }): ReactNode =>
  version.previous && <Diff before={version.previous.source} after={version.source} />
