/**
 * Compares a key range of a stored table with MySQL's rows, for {@code mz_verify} and for polls.
 *
 * <p>Invariant: two keys or values count as the same only if they are identical, byte for byte.
 */
@NullMarked
package io.mzmysql.replication.compare;

import org.jspecify.annotations.NullMarked;
