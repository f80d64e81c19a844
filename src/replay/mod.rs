//! Recording a round, its file format, and playing it back.
