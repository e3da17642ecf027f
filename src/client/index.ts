export const name = 'live-ui'
