package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code 0x41} or {@code b'1000001'}: a binary string, but a number where one is wanted.
 *
 * @param unsigned true for the hexadecimal form; the bit form is a signed number
 */
public record BinaryLiteral(Literal string, boolean unsigned) implements Expression {
  public static BinaryLiteral hex(byte[] bytes) {
    return new BinaryLiteral(Literal.bytes(bytes), true);
  }

  public static BinaryLiteral bits(byte[] bytes) {
    return new BinaryLiteral(Literal.bytes(bytes), false);
  }

  /** The number that the bytes spell. */
  Literal number() {
    var number = new BigInteger(1, (byte[]) Objects.requireNonNull(string.value()));
    if (number.bitLength() > Long.SIZE) {
      throw SqlError.unsupported("a binary literal of more than 8 bytes as a number");
    }
    int digits = (int) Math.min(20, Math.ceil(type().length() * Math.log10(256)));
    MySqlType type = MySqlType.BIGINT.withUnsigned(unsigned);
    return Literal.of(number.longValue(), type.withLength(unsigned ? digits : digits + 1));
  }

  @Override
  public MySqlType type() {
    return string.type();
  }

  @Override
  public boolean nullable() {
    return false;
  }

  @Override
  public Coercibility coercibility() {
    return Coercibility.COERCIBLE;
  }

  @Override
  public boolean constant() {
    return true;
  }

  @Override
  public @Nullable Object evaluate(Frame frame) {
    return string.value();
  }
}
