package io.mzmysql.sql.function.string;

import io.mzmysql.replication.types.Bytes;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.IpAddresses;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Types;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Registry;
import io.mzmysql.sql.function.Values;
import java.util.function.Predicate;

/** The functions on IP addresses. */
final class Addresses {
  private Addresses() {}

  static void register(Registry registry) {
    registry.add(
        "INET_ATON",
        1,
        a ->
            a.text()
                .nullable()
                .returns(
                    MySqlType.BIGINT_UNSIGNED.withLength(21), v -> IpAddresses.number(v.text(0))));
    registry.add(
        "INET_NTOA",
        1,
        a ->
            Strings.returningNew(
                a.integer(),
                31,
                v -> v.integer(0) >>> Integer.SIZE == 0 ? IpAddresses.dotted(v.integer(0)) : null));
    registry.add(
        "INET6_ATON",
        1,
        a ->
            a.text()
                .nullable()
                .returns(
                    MySqlType.varbinary(IpAddresses.V6_BYTES),
                    v ->
                        v.text(0).contains(":")
                            ? IpAddresses.v6(v.text(0))
                            : IpAddresses.v4(v.text(0))));
    registry.add(
        "INET6_NTOA",
        1,
        a ->
            Strings.returningNew(
                a, 39, v -> v.value(0) instanceof byte[] bytes ? IpAddresses.text(bytes) : null));
    registry.add(
        "IS_IPV4",
        1,
        a ->
            Types.isNumber(a.type(0))
                ? a.seesNulls().nullable(false).returns(MySqlType.BOOLEAN, v -> 0L)
                : test(a.text(), v -> IpAddresses.v4(v.text(0)) != null));
    registry.add("IS_IPV6", 1, a -> test(a.text(), v -> IpAddresses.v6(v.text(0)) != null));
    registry.add(
        "IS_IPV4_COMPAT",
        1,
        a ->
            test(
                a,
                v ->
                    v.value(0) instanceof byte[] bytes
                        && IpAddresses.embedsV4(bytes, 0)
                        && Bytes.bigEndian(bytes, 12, IpAddresses.V4_BYTES) > 1));
    registry.add(
        "IS_IPV4_MAPPED",
        1,
        a ->
            test(
                a, v -> v.value(0) instanceof byte[] bytes && IpAddresses.embedsV4(bytes, 0xFFFF)));
  }

  private static Expression test(Arguments a, Predicate<Values> test) {
    return a.returns(MySqlType.BOOLEAN, v -> test.test(v) ? 1L : 0L);
  }
}
