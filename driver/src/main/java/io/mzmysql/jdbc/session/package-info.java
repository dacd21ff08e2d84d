/**
 * What MySQL keeps per connection: the current database, variables, the transaction and warnings.
 *
 * <p>Invariant: a statement reads exactly one pinned state, which stays pinned until its last row
 * is read or its result is closed.
 */
@NullMarked
package io.mzmysql.jdbc.session;

import org.jspecify.annotations.NullMarked;
