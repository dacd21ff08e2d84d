/**
 * All use of H2 as the SQL engine: it plans and runs joins, and groups rows. Each such step of a
 * query is one generated statement over a table that a {@code TableEngine} connects to the steps
 * below it.
 *
 * <p>Invariant: no text from a user or from MySQL reaches H2. It sees generated names, row numbers
 * and keys whose byte order is MySQL's order, as a user who may only read that one table.
 */
@NullMarked
package io.mzmysql.sql.h2;

import org.jspecify.annotations.NullMarked;
