"""Live events. One carries an id and a version but no state, so hidden cards have no second way out."""
