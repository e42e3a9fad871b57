// Stands in for a built-in module that a dependency loads but never uses for us.
module.exports = {};
