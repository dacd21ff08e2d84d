package io.mzmysql.jdbc.frameworks;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.UUID;

@Entity
@Table(name = "purchase")
class Purchase {
  enum State {
    OPEN,
    PAID
  }

  @Id Long id;
  @ManyToOne Customer customer;
  BigDecimal total;

  @Enumerated(EnumType.STRING)
  State state;

  Instant placed;
  UUID token;

  @Column(columnDefinition = "text")
  String note;

  @Override
  public String toString() {
    return "%d (%s) %s %s %s %s %s".formatted(id, customer, total, state, placed, token, note);
  }
}
