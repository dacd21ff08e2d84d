/**
 * {@code passthrough=true}: routes each statement to the mirror's connection or to a Connector/J
 * connection of the same account. Both do their own work, so a forwarded statement behaves exactly
 * as it does with Connector/J.
 *
 * <p>Invariants: MySQL gets a statement at most once, and never one that uses the mirror's own
 * syntax. MySQL's session is the true one: the mirror answers only while it can follow that
 * session's variables and database, and while no transaction is open there.
 */
@NullMarked
package io.mzmysql.jdbc.passthrough;

import org.jspecify.annotations.NullMarked;
