/**
 * Reads earlier states of a mirror, and follows a table's changes.
 *
 * <p>Invariant: a version names one state of MySQL, for all tables and their definitions. A state
 * that the mirror does not hold whole is an error, never a neighbouring state.
 */
@NullMarked
package io.mzmysql.replication.history;

import org.jspecify.annotations.NullMarked;
