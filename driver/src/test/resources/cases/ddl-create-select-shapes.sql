-- title: CREATE TABLE ... SELECT keeps the types that expressions give, in every engine
-- not on MARIADB: it has no -> and no TABLE statement
-- before
CREATE TABLE s (id INT PRIMARY KEY, e ENUM('a','é'), d DECIMAL(5,2), j JSON);
INSERT INTO s VALUES (1, 'é', 1.5, '[1]');
-- after
CREATE TABLE a AS SELECT NULL n, '' z, id / 3 q, d * 1e0 f, e, j->'$[0]' k, b'1' b, NOW(3) t, 0x00 h FROM s;
CREATE TABLE b (extra INT DEFAULT 4, PRIMARY KEY (id)) IGNORE SELECT id FROM s UNION ALL SELECT 1;
CREATE TABLE c AS TABLE s;
CREATE TABLE d AS VALUES ROW(1, 'a'), ROW(2, 'b');
CREATE TABLE e SELECT * FROM s WHERE FALSE;
CREATE TABLE IF NOT EXISTS c SELECT * FROM s;
UPDATE a SET z = '', q = 1;
INSERT INTO e SELECT * FROM s;
