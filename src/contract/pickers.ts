// The fields whose picker the page opens for a card, by their `type`.
export const PICKER_KINDS = ['date', 'datetime-local', 'month', 'time', 'week', 'select-one'] as const
