// chart.js works out hover colours and fades with this package, which reads only literal colours.
import { Color as Original } from '@kurkle/color'
import { resolveColour } from '../../colours/resolve.ts'

export class Color extends Original {
  constructor(input: ConstructorParameters<typeof Original>[0]) {
    super(resolveColour(input))
  }
}
