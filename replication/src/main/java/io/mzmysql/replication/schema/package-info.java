/**
 * Immutable definitions of databases, tables and views, with their stored and printed forms.
 *
 * <p>Invariant: a definition says what MySQL's dictionary said at one point of its history. A
 * column keeps its id through every change, and a table never gives an id to a second column.
 */
@NullMarked
package io.mzmysql.replication.schema;

import org.jspecify.annotations.NullMarked;
