/**
 * The JDBC connection, a thin face on a session.
 *
 * <p>Invariant: closing a connection closes its statements and their results, and so releases every
 * state that it pinned.
 */
@NullMarked
package io.mzmysql.jdbc.connection;

import org.jspecify.annotations.NullMarked;
