/**
 * Turns the text of a query into a syntax tree, by MySQL's grammar and precedence.
 *
 * <p>Invariant: every token is either represented in the tree, known to have no effect on a
 * mirror's answer (hints, locking clauses), or refused. No name is resolved here.
 */
@NullMarked
package io.mzmysql.sql.parse;

import org.jspecify.annotations.NullMarked;
