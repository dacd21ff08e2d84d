/**
 * Puts the sources of a mirror together. Each source, the URL's or a declared one, has one
 * replicator and one store; a {@code Mount} gives its tables their local names, and a {@code
 * Composition} is the one catalog that queries are bound against.
 *
 * <p>Invariant: a composition is made from one state of each source, and a statement reads a
 * source's tables only from the view that has that state. Declarations are published only after
 * their sources run as declared and they are saved.
 */
@NullMarked
package io.mzmysql.jdbc.mount;

import org.jspecify.annotations.NullMarked;
