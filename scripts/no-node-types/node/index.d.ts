// A dependency's declarations ask for Node's types. Code that must run without Node is given this empty set instead.
