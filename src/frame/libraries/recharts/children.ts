// What a chart's parts are told about their siblings. 2.x read these from the chart's children.
import { Children, createContext, Fragment, isValidElement, type ReactElement, type ReactNode } from 'react'

export interface PartProps {
  readonly children?: ReactNode
  readonly xAxisId?: string | number
  readonly yAxisId?: string | number
}

export const partsOf = (children: ReactNode): ReactElement<PartProps>[] =>
  Children.toArray(children)
    .filter(child => isValidElement<PartProps>(child))
    .flatMap(child => (child.type === Fragment ? partsOf(child.props.children) : child))

/** The ids of the chart's first axes. */
export const FirstAxes = createContext<Pick<PartProps, 'xAxisId' | 'yAxisId'>>({})
