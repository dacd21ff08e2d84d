/**
 * Statements, and the values of their parameters.
 *
 * <p>Invariant: a parameter has the type and value of the literal that Connector/J would send for
 * it. Executing a prepared statement parses nothing and starts no timer.
 */
@NullMarked
package io.mzmysql.jdbc.statement;

import org.jspecify.annotations.NullMarked;
