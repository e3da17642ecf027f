// One section that folds, with no look of its own.
export { Collapsible, CollapsibleContent, CollapsibleTrigger } from '@radix-ui/react-collapsible'
