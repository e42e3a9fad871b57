// commander loads child_process for a feature that we don't use, which would cost every run a millisecond or two.
module.exports = {};
