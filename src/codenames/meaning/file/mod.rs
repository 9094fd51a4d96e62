//! Files of word vectors, which have the commonest word first.

mod binary;
mod rows;
mod text;
