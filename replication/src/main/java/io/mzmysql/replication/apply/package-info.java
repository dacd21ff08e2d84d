/**
 * Applies the binlog to the mirror. {@link io.mzmysql.replication.apply.Mirror} is the way in.
 *
 * <p>Invariant: an upstream transaction is committed whole, with its cascades and its position.
 * Whatever in it cannot be followed exactly makes the tables that it may have touched unreadable in
 * that same commit, and has them copied again. Nothing is skipped.
 */
@NullMarked
package io.mzmysql.replication.apply;

import org.jspecify.annotations.NullMarked;
