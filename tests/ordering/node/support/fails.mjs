throw new RangeError('from a dependency');
