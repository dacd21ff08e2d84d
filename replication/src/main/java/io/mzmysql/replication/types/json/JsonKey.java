package io.mzmysql.replication.types.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.types.DoubleText;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;

/** MySQL's order of JSON values, by type and then by value, written as bytes in the same order. */
final class JsonKey {
  /** What starts a value's key. END, below them all, closes an array or a string. */
  private enum Rank {
    END,
    NULL,
    NEGATIVE,
    ZERO,
    POSITIVE,
    STRING,
    OBJECT,
    ARRAY,
    FALSE,
    TRUE,
    DATE,
    TIME,
    DATETIME,
    OPAQUE
  }

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private JsonKey() {}

  static byte[] of(Json json) {
    var key = new JsonKey();
    key.value(json);
    return key.out.toByteArray();
  }

  private void value(Json json) {
    if (json instanceof Json.Text text) {
      string(text.value);
    } else if (json instanceof Json.Int integer) {
      number(new BigDecimal(integer.toString()));
    } else if (json instanceof Json.Real real) {
      number(DoubleText.shortest(real.value));
    } else if (json instanceof Json.Decimal decimal) {
      number(decimal.value);
    } else if (json instanceof Json.Members object) {
      object(object);
    } else if (json instanceof Json.Array array) {
      rank(Rank.ARRAY);
      array.elements().forEach(this::value);
      rank(Rank.END);
    } else if (json instanceof Json.Bool bool) {
      rank(bool.value ? Rank.TRUE : Rank.FALSE);
    } else if (json instanceof Json.Temporal temporal) {
      temporal(temporal);
    } else if (json instanceof Json.Opaque opaque) {
      rank(Rank.OPAQUE);
      out.write(opaque.typeCode);
      bytes(opaque.value);
    } else {
      rank(Rank.NULL);
    }
  }

  private void object(Json.Members object) {
    rank(Rank.OBJECT);
    signed(object.members().size(), Integer.BYTES);
    object
        .members()
        .forEach(
            (key, member) -> {
              string(key);
              value(member);
            });
  }

  private void temporal(Json.Temporal temporal) {
    rank(
        switch (temporal.kind) {
          case DATE -> Rank.DATE;
          case TIME -> Rank.TIME;
          default -> Rank.DATETIME;
        });
    signed(temporal.value, Long.BYTES);
  }

  /** The place of the point, then the digits; both run backwards below zero. */
  private void number(BigDecimal number) {
    int sign = number.signum();
    rank(sign == 0 ? Rank.ZERO : sign < 0 ? Rank.NEGATIVE : Rank.POSITIVE);
    if (sign != 0) {
      BigDecimal bare = number.abs().stripTrailingZeros();
      signed((long) sign * (bare.precision() - bare.scale()), Short.BYTES);
      (bare.unscaledValue() + "\0").chars().forEach(digit -> out.write(sign < 0 ? ~digit : digit));
    }
  }

  private void string(String text) {
    rank(Rank.STRING);
    bytes(text.getBytes(UTF_8));
  }

  /** A zero byte is followed by 0xFF, which no rank equals, so that END sorts below it. */
  private void bytes(byte[] bytes) {
    for (byte b : bytes) {
      out.write(b);
      if (b == 0) {
        out.write(0xFF);
      }
    }
    rank(Rank.END);
  }

  private void signed(long value, int size) {
    long biased = value ^ (1L << (Byte.SIZE * size - 1));
    for (int i = size - 1; i >= 0; i--) {
      out.write((int) (biased >> (Byte.SIZE * i)));
    }
  }

  private void rank(Rank rank) {
    out.write(rank.ordinal());
  }
}
