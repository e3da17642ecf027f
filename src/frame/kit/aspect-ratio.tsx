// A box of fixed proportions.
export { Root as AspectRatio } from '@radix-ui/react-aspect-ratio'
