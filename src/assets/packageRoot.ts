// Where this package is installed, whether it runs from dist/ or from its source.
import { createRequire } from 'node:module'
import { dirname } from 'node:path'

export const PACKAGE_ROOT: string = dirname(createRequire(import.meta.url).resolve('dsh-live-ui/package.json'))
