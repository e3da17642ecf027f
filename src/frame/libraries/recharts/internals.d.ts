// The parts of recharts that it does not export.
// oxlint-disable typescript/consistent-type-imports -- an ambient module names the types of another in this way
declare module 'recharts/es6/state/RechartsReduxContext.js' {
  export const RechartsReduxContext: import('react').Context<{ store: { getState(): unknown } } | null>
}

declare module 'recharts/es6/state/selectors/tooltipSelectors.js' {
  export function selectActiveTooltipPayload(state: unknown): readonly { readonly hide?: boolean }[] | undefined
}
