// $dsh/state, as a card imports it.
export { usePersistedState } from 'dsh-live-ui:frame'
