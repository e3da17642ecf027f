// Import this before React: cards run on its production build, and the development one keeps old trees alive.
process.env.NODE_ENV = 'production'
