-- title: MySQL's names for collations stand for MariaDB's own
-- needs: 11.4.5
-- before
EXECUTE IMMEDIATE CONCAT('CREATE TABLE copied (s VARCHAR(9) PRIMARY KEY) COLLATE utf8mb4_09', '00_ai_ci');
INSERT INTO copied VALUES ('a'), ('a '), ('B'), ('🥰'), ('🫠'), ('1');
-- after
EXECUTE IMMEDIATE CONCAT('CREATE TABLE followed (s VARCHAR(9) COLLATE utf8mb4_09', '00_ai_ci PRIMARY KEY)');
INSERT INTO followed SELECT s FROM copied;
-- check
SELECT s, RANK() OVER (ORDER BY s), s > 'A' FROM copied;
SELECT s, RANK() OVER (ORDER BY s), s > 'A' FROM followed;
