//! Every verb, driven through `api` alone.
