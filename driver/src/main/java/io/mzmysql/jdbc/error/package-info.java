/**
 * The errors of the JDBC layer.
 *
 * <p>Invariant: where Connector/J fails too, the error has its SQLState, code and exception class.
 */
@NullMarked
package io.mzmysql.jdbc.error;

import org.jspecify.annotations.NullMarked;
