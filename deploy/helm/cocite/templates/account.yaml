apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "cocite.metadata" (list $ "models") | nindent 2 }}
  annotations: {{ toJson .Values.modelAccount.annotations }}
automountServiceAccountToken: false
