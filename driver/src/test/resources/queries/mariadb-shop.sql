CREATE TABLE account (
  id INT AUTO_INCREMENT PRIMARY KEY, uid UUID NOT NULL UNIQUE, email VARCHAR(80) NOT NULL, name VARCHAR(40),
  active BOOLEAN NOT NULL DEFAULT TRUE, tier ENUM('free', 'pro', 'team') DEFAULT 'free', ip INET6, ip4 INET4,
  born DATE, created DATETIME(6) NOT NULL DEFAULT NOW(6), seen TIMESTAMP NULL, profile JSON, score DOUBLE,
  city VARCHAR(30) AS (JSON_VALUE(profile, '$.address.city')), KEY (name), CHECK (email <> '')
) CHARACTER SET utf8mb4;
CREATE SEQUENCE invoice_number START WITH 1000;
CREATE TABLE invoice (
  id BIGINT PRIMARY KEY DEFAULT NEXTVAL(invoice_number), account_id INT NOT NULL, issued DATETIME NOT NULL,
  amount DECIMAL(10, 2) NOT NULL, quantity SMALLINT UNSIGNED, note TEXT, items JSON,
  FOREIGN KEY (account_id) REFERENCES account (id)
) CHARACTER SET utf8mb4;
CREATE TABLE price (sku VARCHAR(10) PRIMARY KEY, amount DECIMAL(8, 2)) WITH SYSTEM VERSIONING;
INSERT INTO account (uid, email, name, active, tier, ip, ip4, born, created, seen, profile, score) VALUES
  ('123e4567-e89b-12d3-a456-426655440000', 'ann@example.com', 'Ann Lee', 1, 'pro', '2001:db8::1', '10.0.0.1', '1990-02-28',
   '2024-01-31 10:20:30.654321', '2024-03-01 08:00:00',
   '{"age": 34, "tags": ["a", "b"], "address": {"city": "Oslo", "zip": "0150"}, "vip": true}', 1.5),
  ('018f6b1e-7c3a-7d4e-9a1b-2c3d4e5f6a7b', 'bob@test.org', 'bob  o''Neil', 0, 'free', '::ffff:1.2.3.4', '9.1.1.1', '2000-02-29',
   '2023-12-31 23:59:59.999999', NULL, '{"age":23.50,"tags":[],"address":{"city":"Zürich"},"vip":false,"note":null}', 0.25),
  ('f47ac10b-58cc-4372-a567-0e02b2c3d479', 'cé@example.com', 'Céline "C"', 1, 'team', NULL, NULL, NULL,
   '2024-02-29 00:00:00', '2024-02-29 23:30:00', '{"tags": ["b", "c\\"d", 3], "address": {}}', NULL),
  ('6ccd780c-baba-1026-9564-5b8c656024db', 'dan42@test.org', NULL, 1, NULL, 'fe80::', '192.168.0.9', '1975-07-04',
   '2024-06-15 12:00:00.5', '2024-06-15 12:00:00', NULL, 100);
INSERT INTO invoice (account_id, issued, amount, quantity, note, items)
  SELECT 1 + seq % 3, '2024-01-01 09:30:00' + INTERVAL seq * 131 HOUR, (seq * 3719 % 20000) / 100 - 10, seq % 7,
    IF(seq % 4, CONCAT('order #', seq, ' ref AB-', seq * 7), NULL),
    JSON_ARRAY(JSON_OBJECT('sku', CONCAT('s', seq % 3), 'n', seq), JSON_OBJECT('sku', 's9', 'n', 1.5))
  FROM seq_1_to_30;
INSERT INTO price VALUES ('s0', 1), ('s1', 2.5), ('s2', 10);
UPDATE price SET amount = amount * 2 WHERE sku = 's1';
CREATE VIEW revenue AS
  SELECT a.email, COUNT(*) AS invoices, SUM(i.amount) AS total, JSON_VALUE(a.profile, '$.age') AS age
  FROM account a JOIN invoice i ON i.account_id = a.id GROUP BY a.id;
